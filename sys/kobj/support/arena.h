/* Memory for the loader's tables. All that is in an arena is freed at once. */
#ifndef KOBJ_SUPPORT_ARENA_H
#define KOBJ_SUPPORT_ARENA_H

#include "context.h"

/* This heads each allocation. */
struct kld_block {
	struct kld_block *next;
	size_t size;
};

/* An arena starts as zeros. */
struct kld_arena {
	struct kld_block *blocks;
};

/* Only the second clears the memory. */
void *kld_alloc(struct kld_context *, struct kld_arena *, size_t count,
    size_t size);
void *kld_alloc_zeros(struct kld_context *, struct kld_arena *, size_t count,
    size_t size);
void kld_release(const struct kld_context *, struct kld_arena *);

/* Free one result of kld_alloc() ahead of its arena. */
static inline void
kld_give_back(const struct kld_context *context, struct kld_arena *arena,
    const void *memory)
{
	struct kld_block **link = &arena->blocks, *block;

	while ((block = *link) + 1 != memory)
		link = &block->next;
	*link = block->next;
	context->port->free(context->port->cookie, block, block->size);
}

/* An empty table with buckets for so many nodes. */
bool kld_alloc_table(struct kld_context *, struct kld_arena *,
    struct kld_table *, size_t nodes);

/* A slab cuts small records from larger blocks, to spare the port's alloc. */
struct kld_slab {
	struct kld_arena *arena;
	unsigned char *next;
	size_t left, block_size;
};

bool kld_refill(struct kld_context *, struct kld_slab *, size_t);

/* The size must be that of a structure which holds a pointer. */
KLD_INLINE void *
kld_take(struct kld_context *context, struct kld_slab *slab, size_t size)
{
	if (!KLD_CONFIG_FAST)
		return kld_alloc(context, slab->arena, 1, size);
	if (slab->left < size && !kld_refill(context, slab, size))
		return NULL;
	slab->left -= size;
	slab->next += size;
	return slab->next - size;
}

#endif
