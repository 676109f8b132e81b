/* A model of instruction caches, for fitting an order to them. */
#ifndef ORDER_CACHE_H
#define ORDER_CACHE_H

#include "graph.h"

#define GRAIN_BYTES 16 /* parts of a function are told apart at this grain */
#define FULL_USE    127

/* An order is fitted to snapshots of caches, each at some moment of a run. */
#define SNAPSHOTS 128

/*
 * How much a grain uses its set in each snapshot: its chance to be there, over
 * the cache's ways. FULL_USE is a certain place in the smallest cache.
 */
struct grain {
	uint8_t use[SNAPSHOTS];
};

struct piece {
	const struct section *function;
	struct grain *grains; /* for free() */
	uint64_t start;
};

/* Give grains to pieces, each a hot function. */
void estimate_use(const struct graph *, struct piece *, size_t count);

/* The grains that so many bytes fill or begin. */
static inline size_t
grains_in(uint64_t bytes)
{
	return (bytes + GRAIN_BYTES - 1) / GRAIN_BYTES;
}

#endif
