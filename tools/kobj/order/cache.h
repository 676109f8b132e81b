/* A model of instruction caches, for fitting an order to them. */
#ifndef ORDER_CACHE_H
#define ORDER_CACHE_H

#include "graph.h"

#define GRAIN_BYTES 16 /* parts of a function are told apart at this grain */
#define ALWAYS	    UINT8_MAX

/* An order is fitted to snapshots of caches, each at some moment of a run. */
#define SNAPSHOTS 64

/* A grain's chance to be in each snapshot, out of ALWAYS. */
struct grain {
	uint8_t use[SNAPSHOTS];
};

struct piece {
	const struct section *function;
	struct grain *grains; /* for free() */
};

/* Give grains to pieces, each a hot function. */
void estimate_use(const struct graph *, struct piece *, size_t count);

/* The caches have from 8 to 48 KiB, and each way is a page. */
static inline unsigned
ways_of(size_t snapshot)
{
	static const unsigned ways[] = { 2, 4, 8, 12 };

	return ways[snapshot % (sizeof(ways) / sizeof(ways[0]))];
}

static inline size_t
grain_count(const struct section *function)
{
	return (function->size + GRAIN_BYTES - 1) / GRAIN_BYTES;
}

#endif
