/* Random walks on a call graph, which stand in for stretches of a real run. */
#ifndef ORDER_WALK_H
#define ORDER_WALK_H

#include "graph.h"

/* Each function's callees, or each one's callers. */
struct neighbours {
	struct neighbour {
		size_t function;
		double calls; /* with this one and those before it */
	} * all;
	size_t *first; /* by function; the next function's ends its list */
};

/* The kernel is one more function, after the module's. */
struct walker {
	const struct graph *graph;
	struct neighbours callees, callers;
	size_t *stack;
	unsigned short random[3];
};

/* The graph's calls must have been merged. */
void walker_open(struct walker *, const struct graph *);
void walker_close(struct walker *);

/*
 * Count the visits to each function, until so many bytes have run. One visit
 * runs a function's share of them. The start, from 0 to 1, chooses the first
 * function by its heat. Both arrays have a place for the kernel.
 */
void walk(struct walker *, double start, double bytes, const double *shares,
    unsigned *visits);

#endif
