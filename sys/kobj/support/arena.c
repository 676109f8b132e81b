/* Arenas, as lists of blocks from the port. */
#include "arena.h"
#include "bytes.h"

#define MOST_IN_SLAB 256U /* records */

void *
kld_alloc(struct kld_context *context, struct kld_arena *arena, size_t count,
    size_t size)
{
	const struct kld_port *port = context->port;
	struct kld_block *block = NULL;

	if (!__builtin_mul_overflow(count, size, &size) &&
	    !__builtin_add_overflow(size, sizeof(*block), &size))
		block = port->alloc(port->cookie, size);
	if (block == NULL) {
		(void)KLD_FAIL(context, KLD_CAUSE_NO_MEMORY, NULL,
		    "no memory for the loader's tables");
		return NULL;
	}
	kld_prefetch_for_writing(block, size);
	*block = (struct kld_block){ arena->blocks, size };
	arena->blocks = block;
	return block + 1;
}

void *
kld_alloc_zeros(struct kld_context *context, struct kld_arena *arena,
    size_t count, size_t size)
{
	void *memory = kld_alloc(context, arena, count, size);

	return memory ? __builtin_memset(memory, 0, count * size) : NULL;
}

void
kld_release(const struct kld_context *context, struct kld_arena *arena)
{
	const struct kld_port *port = context->port;
	struct kld_block *next = arena->blocks, *block;

	/* The context and the arena may themselves lie in one of the blocks. */
	arena->blocks = NULL;
	while ((block = next) != NULL) {
		next = block->next;
		port->free(port->cookie, block, block->size);
	}
}

bool
kld_alloc_table(struct kld_context *context, struct kld_arena *arena,
    struct kld_table *table, size_t nodes)
{
	size_t count = 1;

	while (count < nodes)
		count *= 2;
	*table = (struct kld_table){ .mask = count - 1,
		.buckets = kld_alloc_zeros(context, arena, count,
		    sizeof(struct kld_node *)) };
	return table->buckets != NULL;
}

/* Blocks grow, so that few records waste little and many need few calls. */
bool
kld_refill(struct kld_context *context, struct kld_slab *slab, size_t size)
{
	if (slab->block_size < MOST_IN_SLAB * size)
		slab->block_size = 2 * slab->block_size + 4 * size;
	slab->next = kld_alloc(context, slab->arena, 1, slab->block_size);
	slab->left = slab->next ? slab->block_size : 0;
	return slab->next != NULL;
}
