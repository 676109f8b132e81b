/*
 * From a call graph to an order.
 *
 * Left to themselves, Pettis and Hansen's chains put rarely run code amid the
 * hottest, and let a shared helper tie together parts of a module that never
 * run together. Where that can cost cache misses, chains are formed twice:
 * first into families, which keep those parts apart, and then within each
 * family into tiers of like heat.
 */
#include "lib/cli.h"
#include "chains.h"

/* Hot code that fits the smallest common cache needs only plain chains. */
#define SMALL_CACHE_BYTES (16 * 1024UL)
/* A call that is this much rarer than its family's mean leads out of it. */
#define FAMILY_RATIO	  10
/* Chains are of one tier if their heats are within this factor. */
#define TIER_RATIO	  2

struct entry {
	const struct function *function;
	struct position family, tier;
};

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int
by_parties(const void *left, const void *right)
{
	const struct call *a = left, *b = right;

	return a->caller != b->caller ? COMPARE(a->caller, b->caller) :
					COMPARE(a->callee, b->callee);
}

/* Leave one call for each pair of hot functions, however a profile was cut. */
static void
merge_calls(struct graph *graph)
{
	struct call *calls = graph->calls;
	size_t kept = 0;

	if (graph->call_count != 0)
		qsort(calls, graph->call_count, sizeof(*calls), by_parties);
	for (size_t i = 0; i < graph->call_count; i++) {
		if (kept != 0 && by_parties(&calls[kept - 1], &calls[i]) == 0)
			calls[kept - 1].count += calls[i].count;
		else if (graph->functions[calls[i].caller].heat != 0 &&
		    graph->functions[calls[i].callee].heat != 0)
			calls[kept++] = calls[i];
	}
	graph->call_count = kept;
}

/* A function is of the family that makes most of the calls to it. */
static bool
is_family(const void *arg, const struct call *call, double caller_heat,
    double callee_heat)
{
	const struct function *functions = arg;

	(void)callee_heat;
	return 2 * call->count > functions[call->callee].heat &&
	    FAMILY_RATIO * call->count > caller_heat;
}

static bool
is_tier(const void *arg, const struct call *call, double caller_heat,
    double callee_heat)
{
	const struct position *families = arg;

	return families[call->caller].chain == families[call->callee].chain &&
	    caller_heat <= TIER_RATIO * callee_heat &&
	    callee_heat <= TIER_RATIO * caller_heat;
}

static int
hotter_chain_first(const struct position *a, const struct position *b)
{
	return a->heat != b->heat ? COMPARE(b->heat, a->heat) :
				    COMPARE(a->chain, b->chain);
}

static int
by_position(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	if (a->family.chain != b->family.chain)
		return hotter_chain_first(&a->family, &b->family);
	if (a->tier.chain != b->tier.chain)
		return hotter_chain_first(&a->tier, &b->tier);
	return COMPARE(a->tier.start, b->tier.start);
}

static struct order
sort_functions(const struct graph *graph, const struct position *families,
    const struct position *tiers)
{
	const size_t count = graph->function_count;
	struct entry *entries = ecalloc(count, sizeof(*entries));
	struct order order = { ecalloc(count, sizeof(struct function *)), 0 };

	for (size_t i = 0; i < count; i++)
		entries[i] = (struct entry){ &graph->functions[i], families[i],
			tiers[i] };
	qsort(entries, count, sizeof(*entries), by_position);
	for (size_t i = 0; i < count; i++) {
		order.functions[i] = entries[i].function;
		order.hot_count += entries[i].function->heat != 0;
	}
	free(entries);
	return order;
}

uint64_t
hot_bytes(const struct graph *graph)
{
	uint64_t bytes = 0;

	for (size_t i = 0; i < graph->function_count; i++) {
		if (graph->functions[i].heat != 0)
			bytes += graph->functions[i].size;
	}
	return bytes;
}

struct order
compute_order(struct graph *graph)
{
	struct position *families = NULL, *chains;
	struct order order;

	merge_calls(graph);
	if (graph->measured && hot_bytes(graph) > SMALL_CACHE_BYTES) {
		families = form_chains(graph, is_family, graph->functions);
		chains = form_chains(graph, is_tier, families);
		order = sort_functions(graph, families, chains);
		spread_over_cache(&order);
	} else {
		chains = form_chains(graph, NULL, NULL);
		order = sort_functions(graph, chains, chains);
	}
	free(families);
	free(chains);
	return order;
}
