/*
 * With cold caches a search of the port's table is several misses in a row: the
 * bucket, a node or two, and a name. So the memory for all of a module's global
 * symbols is asked for ahead of time, one step deeper at each call, and arrives
 * while the load goes on. Nothing here can change a result, and so a compiler
 * would drop a call of any of these functions that it had not inlined.
 */
#ifndef KOBJ_SYMBOL_PREFETCH_H
#define KOBJ_SYMBOL_PREFETCH_H

#include "../input/input.h"

enum kld_prefetch {
	KLD_PREFETCH_BUCKETS,
	KLD_PREFETCH_ROOTS,
	KLD_PREFETCH_NAMES
};

KLD_ALWAYS_INLINE void
kld_prefetch_step(struct kld_node *const *bucket, enum kld_prefetch step)
{
	const struct kld_node *node;

	if (step == KLD_PREFETCH_BUCKETS) {
		__builtin_prefetch(bucket);
	} else if (step == KLD_PREFETCH_ROOTS) {
		/* A definition may lie across two lines of the cache. */
		__builtin_prefetch(*bucket);
		__builtin_prefetch((void *)((uintptr_t)*bucket +
		    offsetof(struct kld_definition, flags)));
	} else if ((node = *bucket) != NULL) {
		__builtin_prefetch(node->name);
		__builtin_prefetch(node->child[0]);
		__builtin_prefetch(node->child[1]);
	}
}

KLD_ALWAYS_INLINE void
kld_prefetch_searches(const struct kld_input *input, enum kld_prefetch step)
{
	const struct kld_table *table = input->context->port->symbols;
	const uint32_t *hashes = input->symbols.hashes;
	const size_t count = input->symbols.count - input->symbols.first_global;

	if (!KLD_CONFIG_FAST || table == NULL)
		return;
	KLD_UNROLL
	for (size_t i = 0; i < count; i++)
		kld_prefetch_step(kld_bucket(table, hashes[i]), step);
}

#endif
