/* What a kernel's port would say of its CPU. */
#include <kobj/features.h>
#include <string.h>

#include "lib/cli.h"
#include "link.h"

#define EM_ARM 40U

/*
 * An ARM loader takes these from its port, and never from its compiler: the
 * shark's kernel is compiled for ARMv4T, yet runs on ARMv4.
 */
#define ARM_ONLY_IF_STATED \
	(KLD_ARM_THUMB | KLD_ARM_BLX | KLD_ARM_LONG_BL | KLD_ARM_THUMB2)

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

/*
 * A running loader has its port's features, and those that its compiler
 * implied. A kernel that has no attributes says nothing of the latter.
 */
static unsigned
implied_features(const struct elf *module, const struct kernel *kernel)
{
	const struct elf *elf = kernel->elf.has_attributes ? &kernel->elf :
							     module;
	unsigned features = elf->features;

	if (kernel->description.version != 0 &&
	    elf->target->machine == EM_ARM && !(features & KLD_ARM_THUMB_ONLY))
		features &= ~ARM_ONLY_IF_STATED;
	return features | (unsigned)kernel->description.features;
}

bool
cpu_features(const struct elf *module, const struct kernel *kernel,
    const char *cpu, unsigned *features)
{
	bool is_arm = module->target->machine == EM_ARM;
	unsigned kept = module->target->conventions |
	    (is_arm ? KLD_ARM_EXECUTE_ONLY : 0);
	const struct cpu_model *model;

	*features = kernel ? implied_features(module, kernel) :
			     module->features;
	if (cpu != NULL) {
		if ((model = model_named(module, cpu)) == NULL)
			return false;
		*features = model->features | (*features & kept);
	}
	/*
	 * ARMv6 has both orders of code, and a linked kernel says which it has.
	 */
	if (is_arm && kernel != NULL && kernel->elf.type > ET_REL)
		*features = (*features & ~KLD_ARM_BE8) |
		    (kernel->elf.code_reversed ? KLD_ARM_BE8 : 0);
	return true;
}
