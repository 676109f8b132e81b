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

/* Hot code that fits a StrongARM's cache needs only plain chains. */
#define SMALL_CACHE_BYTES (16 * 1024UL)
/* Chains are of one tier if their heats are within this factor. */
#define TIER_RATIO	  2

struct entry {
	const struct section *function;
	struct position family, tier;
};

struct use {
	const struct section *data;
	size_t user_rank;
};

/* A function is of the family that makes most of the calls to it. */
static bool
is_family(const void *arg, const struct call *call, double caller_heat,
    double callee_heat)
{
	const struct section *functions = arg;

	(void)caller_heat;
	(void)callee_heat;
	return 2 * call->count > functions[call->callee].heat;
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
	struct order order = {
		ecalloc(graph->section_count, sizeof(struct section *)), 0
	};

	for (size_t i = 0; i < count; i++)
		entries[i] = (struct entry){ &graph->sections[i], families[i],
			tiers[i] };
	qsort(entries, count, sizeof(*entries), by_position);
	for (size_t i = 0; i < count; i++) {
		order.sections[i] = entries[i].function;
		order.count += entries[i].function->heat != 0;
	}
	free(entries);
	return order;
}

/* Data that fills pages would part the small variables, so it comes last. */
static int
by_use(const void *left, const void *right)
{
	const struct use *a = left, *b = right;

	if (a->data->kind != b->data->kind)
		return COMPARE(a->data->kind, b->data->kind);
	if (a->data->size >= PAGE_BYTES || b->data->size >= PAGE_BYTES) {
		if (a->data->size != b->data->size)
			return COMPARE(a->data->size, b->data->size);
	}
	if (a->user_rank != b->user_rank)
		return COMPARE(a->user_rank, b->user_rank);
	return COMPARE(a->data, b->data);
}

/* Data lies as its users do, so that what one function reads shares lines. */
static void
append_data(const struct graph *graph, struct order *order)
{
	size_t *ranks = ecalloc(graph->function_count, sizeof(*ranks));
	struct use *uses = ecalloc(graph->section_count, sizeof(*uses));
	size_t count = 0;

	for (size_t i = 0; i < order->count; i++)
		ranks[index_of(graph, order->sections[i])] = i;
	for (size_t i = graph->function_count; i < graph->section_count; i++) {
		const struct section *data = &graph->sections[i];

		if (data->heat != 0)
			uses[count++] = (struct use){ data,
				ranks[index_of(graph, data->user)] };
	}
	qsort(uses, count, sizeof(*uses), by_use);
	for (size_t i = 0; i < count; i++)
		order->sections[order->count++] = uses[i].data;
	free(uses);
	free(ranks);
}

struct order
compute_order(struct graph *graph, size_t effort)
{
	struct position *families = NULL, *chains;
	struct order order;

	merge_calls(graph);
	if (graph->measured && hot_bytes(graph, CODE) > SMALL_CACHE_BYTES) {
		families = form_chains(graph, is_family, graph->sections);
		chains = form_chains(graph, is_tier, families);
		order = sort_functions(graph, families, chains);
		spread_over_cache(graph, &order, effort);
	} else {
		chains = form_chains(graph, NULL, NULL);
		order = sort_functions(graph, chains, chains);
	}
	append_data(graph, &order);
	free(families);
	free(chains);
	return order;
}
