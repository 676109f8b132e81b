/* The fourth stage gives each symbol an address. */
#ifndef KOBJ_SYMBOL_BIND_H
#define KOBJ_SYMBOL_BIND_H

#include "../layout/plan.h"
#include "bindings.h"

/* bind.c: the symbols that the kernel and other modules may define. */
KLD_STAGE bool kld_bind_kernel(struct kld_bindings *, const struct kld_plan *);
/* Afterwards a symbol that is still pending is missing. */
KLD_STAGE bool kld_bind_modules(struct kld_context *, struct kld_bindings *);
/* Import a symbol if a module defines it now. To find none is no failure. */
KLD_STAGE bool kld_bind_module(struct kld_context *, struct kld_bindings *,
    uint32_t index);

/* own.c binds the symbols that lie in the module, before any other. */
KLD_STAGE bool kld_bind_own(struct kld_bindings *, const struct kld_plan *);
/* It moves them for each further image, and leaves the imports. */
KLD_STAGE void kld_rebind_own(struct kld_bindings *, const struct kld_plan *);

/* Where a symbol lies that the loader defines, as ld would. */
struct kld_spot {
	uint32_t section, offset;
};

/* Each says whether the loader does define the symbol. */
KLD_STAGE bool kld_provide(const struct kld_plan *, const char *name,
    struct kld_spot *);
KLD_STAGE bool kld_bind_provided(struct kld_bindings *, const struct kld_plan *,
    uint32_t index);

/* The first letters rule out nearly every name, and are tested all at once. */
KLD_INLINE bool
kld_may_be_provided(const struct kld_plan *plan, const char *name)
{
	uint32_t start = KLD_CONFIG_FAST ? KLD_LITTLE(name) : 0;

	if (!KLD_CONFIG_GOT && kld_is_prelinked(plan->input))
		return false;
	return !KLD_CONFIG_FAST || cpu_names_gp(name) ||
	    start == KLD_LITTLE("__st") || start == KLD_LITTLE("__ds") ||
	    start == KLD_LITTLE("_GLO");
}

KLD_ALWAYS_INLINE bool
kld_binds_now(const struct kld_context *context)
{
	return !KLD_CONFIG_PENDING || (context->flags & KLD_BIND_NOW);
}

#endif
