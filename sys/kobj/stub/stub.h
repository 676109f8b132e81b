/* Stubs and GOT slots: which are needed, and where. Handlers fill them. */
#ifndef KOBJ_STUB_STUB_H
#define KOBJ_STUB_STUB_H

#include "../formula/apply.h"
#include "../formula/rows.h"
#include "../image/image.h"
#include "../symbol/bindings.h"

/* A relocation whose type, symbol and offset are valid, with its addend. */
struct kld_site {
	const struct kld_howto *howto;
	kld_word_t addend;
	uint32_t section, offset, symbol, type;
};

/* What has come of the search for a stub or a slot. */
enum kld_route {
	KLD_ROUTED, /* the fixup now names it */
	KLD_NO_ROUTE, /* none can serve */
	/* The pool has overflowed, so this image will not be used. */
	KLD_NO_ROOM,
	KLD_ROUTE_FAILED /* the cause has been printed */
};

/*
 * pool.c finds or adds a pool's one entry of a kind for a key. A fresh entry
 * is the caller's to write, if the pool has room.
 */
KLD_STAGE struct kld_entry *kld_pool_entry(struct kld_image *,
    struct kld_pool *, const struct kld_stub_kind *, kld_addr_t key,
    bool *fresh);
KLD_STAGE const struct kld_entry *kld_pool_find(struct kld_pool *,
    const struct kld_stub_kind *, kld_addr_t key);
/* The pool for a stub that must lie within so many bytes of a place. */
KLD_STAGE struct kld_pool *kld_pool_near(struct kld_image *, uint32_t section,
    kld_addr_t place, kld_addr_t reach);
/* Whether every pool has room for all that it holds and has reserved. */
KLD_STAGE bool kld_pools_suffice(const struct kld_image *);
/* Give the plan that room, for the next image. */
KLD_STAGE bool kld_widen_plan(const struct kld_image *, struct kld_plan *);
/* Count what the pools hold as part of their segments. */
KLD_STAGE void kld_close_pools(const struct kld_image *);

KLD_ALWAYS_INLINE bool
kld_has_overflowed(const struct kld_pool *pool)
{
	return pool->used > pool->room;
}

KLD_ALWAYS_INLINE unsigned char *
kld_entry_bytes(const struct kld_pool *pool, const struct kld_entry *entry)
{
	return pool->bytes + (entry->address - pool->address);
}

/* How far a stub may lie. The margin covers the bias and the stub's length. */
KLD_INLINE kld_addr_t
kld_stub_reach(const struct kld_howto *howto, unsigned features KLD_UNUSED)
{
	kld_addr_t reach = cpu_reach(features);

	if (howto->use != KLD_USE_PLAIN)
		reach = 1UL << (cpu_branch_bits(howto, features) - 1);
	return reach - cpu_stub_size(features);
}

KLD_INLINE bool
kld_stub_is_in_reach(const struct kld_howto *howto,
    const struct kld_fixup *fixup, kld_word_t stub)
{
	return kld_magnitude(stub - fixup->place) <
	    kld_stub_reach(howto, fixup->features);
}

/* Whether a call cannot go straight to a symbol that has these flags. */
KLD_INLINE bool
kld_must_use_stub(const struct kld_howto *howto, unsigned flags)
{
	return CPU_HAS_ENTRY_STUBS && (flags & KLD_BY_STUB) &&
	    howto->use == KLD_USE_CALL;
}

/* stubs.c. A branch that has a verdict against it may go through a stub. */
KLD_STAGE enum kld_route kld_route_branch(struct kld_image *,
    const struct kld_bindings *, const struct kld_site *, struct kld_fixup *,
    enum kld_verdict);
KLD_STAGE enum kld_route kld_route_slot(struct kld_image *,
    const struct kld_site *, struct kld_fixup *);
/* Keep all the room that either may need for a pending relocation. */
KLD_STAGE bool kld_reserve(struct kld_image *, const struct kld_site *,
    struct kld_fixup *, unsigned char *reserved_for_symbol);

/* lazy.c */
#define KLD_HAS_LAZY_BINDING (KLD_CONFIG_PENDING && CPU_LAZY_STUB_SIZE != 0)
KLD_STAGE enum kld_route kld_route_lazily(struct kld_image *,
    struct kld_bindings *, const struct kld_site *, struct kld_fixup *);

#endif
