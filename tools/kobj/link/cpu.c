/* What a kernel's port would say of its CPU. */
#include <string.h>

#include "lib/cli.h"
#include "link.h"

static const struct cpu_model *
model_named(const struct elf *module, const char *name)
{
	const struct cpu_model *models = module->target->models, *model;

	for (model = models; model->name != NULL; model++) {
		if (strcmp(model->name, name) == 0)
			return model;
	}
	fprintf(stderr,
	    "kobj: %s: a module for %s cannot be linked for the CPU '",
	    module->file.path, module->target->name);
	put_name(name, stderr);
	fputs(models->name ? "'; --cpu takes" : "'; leave --cpu out", stderr);
	for (model = models; model->name != NULL; model++)
		fprintf(stderr, " %s", model->name);
	fputc('\n', stderr);
	return NULL;
}

/* A kernel that has no attributes says nothing of its CPU. */
bool
cpu_features(const struct elf *module, const struct elf *kernel,
    const char *cpu, unsigned *features)
{
	unsigned conventions = module->target->conventions;
	bool known = kernel != NULL && kernel->has_attributes;
	const struct cpu_model *model;

	*features = (known ? kernel : module)->features;
	if (cpu == NULL)
		return true;
	if ((model = model_named(module, cpu)) == NULL)
		return false;
	*features = model->features | (*features & conventions);
	return true;
}
