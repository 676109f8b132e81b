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
	size_t at; /* the function that runs */
	size_t *stack, depth;
	unsigned short random[3];
};

/* A walk may take so many steps. A loop may never leave what fits a cache. */
#define MOST_STEPS 30000

/* The graph's calls must have been merged. */
void walker_open(struct walker *, const struct graph *);
void walker_close(struct walker *);

/* Begin in a function that a number from 0 to 1 chooses by its heat. */
void walker_start(struct walker *, double share);

/* Make one call or return. */
void walker_step(struct walker *);

/* How many steps a function takes in the whole of the profile. */
double steps_of(const struct walker *, size_t function);

#endif
