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

/* own.c: the symbols that lie in the module, and so move with each image. */
KLD_STAGE void kld_bind_own(struct kld_bindings *, const struct kld_plan *);

/* Where a symbol lies that the loader defines, as ld would. */
struct kld_spot {
	uint32_t section, offset;
};

#define KLD_PROVIDES (KLD_CONFIG_PLAIN || KLD_CONFIG_GOT)
KLD_STAGE bool kld_provide(const struct kld_plan *, const char *name,
    struct kld_spot *);

/* The first letters rule out nearly every name. */
KLD_INLINE bool
kld_is_provided(const struct kld_plan *plan, const char *name)
{
	struct kld_spot unused;

	if (!KLD_PROVIDES ||
	    (KLD_CONFIG_FAST && !cpu_names_gp(name) &&
		(name[0] != '_' ||
		    (name[1] != 'G' && name[2] != 's' && name[2] != 'd'))))
		return false;
	return kld_provide(plan, name, &unused);
}

KLD_ALWAYS_INLINE bool
kld_binds_now(const struct kld_context *context)
{
	return !KLD_CONFIG_PENDING || (context->flags & KLD_BIND_NOW);
}

#endif
