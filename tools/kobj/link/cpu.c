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

/* The kernel's port knows best, and then its attributes, if it has any. */
bool
cpu_features(const struct elf *module, const struct kernel *kernel,
    const char *cpu, unsigned *features)
{
	unsigned conventions = module->target->conventions;
	bool known = kernel != NULL && kernel->elf.has_attributes;
	const struct kld_definition *recorded = NULL;
	const struct cpu_model *model;

	if (kernel != NULL && kernel->table.buckets != NULL)
		recorded = kld_lookup(&kernel->table, "kld_port_features");
	*features = (known ? &kernel->elf : module)->features;
	if (recorded != NULL)
		*features = (unsigned)recorded->address |
		    (*features & conventions);
	if (cpu == NULL)
		return true;
	if ((model = model_named(module, cpu)) == NULL)
		return false;
	*features = model->features | (*features & conventions);
	return true;
}
