/* Pettis and Hansen's chains of functions. */
#ifndef ORDER_CHAINS_H
#define ORDER_CHAINS_H

#include "graph.h"

/* Where a function has ended up. */
struct position {
	size_t chain;
	double heat; /* the chain's: the mean over its bytes */
	int64_t start; /* rises along the chain */
};

/* Whether two chains may join, given the busiest call between them. */
typedef bool join_rule(const void *arg, const struct call *, double caller_heat,
    double callee_heat);

/* Each function's position, in an array for free(). The rule may be NULL. */
struct position *form_chains(const struct graph *, join_rule *,
    const void *arg);

#endif
