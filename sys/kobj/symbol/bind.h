/* The fourth stage gives each symbol an address. */
#ifndef KOBJ_SYMBOL_BIND_H
#define KOBJ_SYMBOL_BIND_H

#include "../layout/plan.h"
#include "../support/text.h"
#include "bindings.h"

/* bind.c binds every symbol, but for those that other modules may define. */
KLD_STAGE bool kld_bind(struct kld_bindings *, const struct kld_plan *);
/* Afterwards a symbol that is still pending is missing. */
KLD_STAGE bool kld_bind_modules(struct kld_context *, struct kld_bindings *);
/* Import a symbol if a module defines it now. To find none is no failure. */
KLD_STAGE bool kld_bind_module(struct kld_context *, struct kld_bindings *,
    uint32_t index);

KLD_ALWAYS_INLINE kld_word_t
kld_own_address(const struct kld_symbol *symbol, const struct kld_chunk *chunks)
{
	return (kld_word_t)(symbol->value + chunks[symbol->section].address);
}

/* Bind a symbol to where it lies in the module. */
KLD_ALWAYS_INLINE void
kld_bind_own(const struct kld_bindings *bindings,
    const struct kld_chunk *chunks, size_t index)
{
	const struct kld_symbol *symbol = &bindings->symbols.all[index];
	const struct kld_chunk *chunk = &chunks[symbol->section];

	bindings->addresses[index] = kld_own_address(symbol, chunks);
	bindings->flags[index] = symbol->flags | chunk->symbol_flags;
}

/* own.c makes room for all bindings, and does that for the local symbols. */
KLD_STAGE bool kld_bind_locals(struct kld_bindings *, const struct kld_plan *);
/* It moves the module's symbols for a further image, and leaves the imports. */
KLD_STAGE void kld_rebind_own(struct kld_bindings *, const struct kld_plan *);

/* Where a symbol lies that the loader defines, as ld would. */
struct kld_spot {
	uint32_t section, offset;
};

/* Each says whether the loader does define the symbol. */
KLD_STAGE bool kld_provide(struct kld_bindings *, const struct kld_plan *,
    const char *name, struct kld_spot *);
KLD_STAGE bool kld_bind_provided(struct kld_bindings *, const struct kld_plan *,
    uint32_t index);

/* The first letters rule out nearly every name. */
KLD_INLINE bool
kld_may_be_provided(const char *name)
{
	return !KLD_CONFIG_FAST || cpu_names_gp(name) ||
	    kld_begins(name, KLD_TEXT_OF("__start_")) ||
	    kld_begins(name, KLD_TEXT_OF("__stop_")) ||
	    kld_begins(name, KLD_TEXT_OF("__dso_")) ||
	    kld_begins(name, KLD_TEXT_OF("_GLO"));
}

KLD_ALWAYS_INLINE bool
kld_binds_now(const struct kld_context *context)
{
	return !KLD_CONFIG_PENDING || (context->flags & KLD_BIND_NOW);
}

#endif
