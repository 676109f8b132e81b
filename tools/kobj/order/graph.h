/* A module's call graph, and the orders that are computed from it. */
#ifndef ORDER_GRAPH_H
#define ORDER_GRAPH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PAGE_BYTES  4096
#define LINE_BYTES  64
#define GRAIN_BYTES 16 /* counts within a function are kept at this grain */

/* What an order can move: a section of code, as a rule one function. */
struct function {
	const char *name; /* that selects it in an order file, or NULL */
	const char *section;
	const char *symbol; /* the chief one, or "" */
	size_t entry_count; /* symbols of type STT_FUNC */
	uint64_t size, alignment;
	double calls; /* to it */
	double heat; /* 0 if it is cold */
	double *runs; /* of each grain, if the profile tells; else NULL */
};

struct call {
	size_t caller, callee;
	double count;
};

struct graph {
	struct function *functions; /* in input order */
	size_t function_count;
	struct call *calls;
	size_t call_count, call_room;
	bool measured; /* counts come from a run, not from call sites */
};

/* Every function once, the hot ones first. */
struct order {
	const struct function **functions;
	size_t hot_count;
};

/* Also sorts and merges the graph's calls. The caller frees the array. */
struct order compute_order(struct graph *);

/* Shift neighbours to load the sets of an instruction cache evenly. */
void spread_over_cache(struct order *);

uint64_t hot_bytes(const struct graph *);

static inline uint64_t
grain_count(const struct function *function)
{
	return (function->size + GRAIN_BYTES - 1) / GRAIN_BYTES;
}

/* Where a function goes if the one before it ends at *end, which moves on. */
static inline uint64_t
place(const struct function *function, uint64_t *end)
{
	uint64_t start = (*end + function->alignment - 1) &
	    -function->alignment;

	*end = start + function->size;
	return start;
}

#endif
