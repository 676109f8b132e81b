/*
 * Pettis and Hansen's method. Each function starts as a chain of its own. The
 * two chains with the most calls between them join, turned so that their
 * busiest caller and callee lie close, until no calls are left.
 *
 * It is always the lesser chain that moves and has its links renamed, so no
 * function or link is handled more than log n times.
 */
#include "lib/cli.h"
#include "chains.h"
#include "heap.h"

struct member {
	const struct section *function;
	struct chain *chain;
	struct member *next; /* in no particular order */
	int64_t start; /* between the chain's low and high */
};

/* All the calls between two chains. */
struct link {
	struct end {
		struct link *link;
		struct chain *chain;
		struct end *next; /* of the same chain */
	} ends[2];
	struct link *next; /* in its bucket */
	const struct call *busiest;
	double weight; /* 0 once the link is gone */
};

struct chain {
	struct member *members;
	struct end *ends;
	size_t bulk; /* members and ends, together */
	int64_t low, high;
	double heat; /* the mean over its bytes */
};

struct forest {
	struct member *members;
	struct chain *chains;
	struct link *links, **buckets;
	size_t bucket_count;
	struct heap heaviest; /* links; some entries are out of date */
};

static double
size_of(const struct chain *chain)
{
	return (double)(chain->high - chain->low);
}

/* Where the link between the same two chains is, or else where it would go. */
static struct link **
find_link(const struct forest *forest, const struct link *like)
{
	const struct chain *a = like->ends[0].chain, *b = like->ends[1].chain;
	uint64_t hash = (uint64_t)((a < b ? a : b) - forest->chains) *
		0x9e3779b1U +
	    (uint64_t)((a < b ? b : a) - forest->chains);
	struct link **slot = &forest->buckets[hash % forest->bucket_count];

	for (; *slot != NULL; slot = &(*slot)->next) {
		const struct end *ends = (*slot)->ends;

		if ((ends[0].chain == a && ends[1].chain == b) ||
		    (ends[0].chain == b && ends[1].chain == a))
			break;
	}
	return slot;
}

/* Enter a link, or add it to the one that already joins its chains. */
static void
enter_link(struct forest *forest, struct link *link)
{
	struct link **slot = find_link(forest, link), *twin = *slot;

	if (link->ends[0].chain == link->ends[1].chain) {
		link->weight = 0;
		return;
	}
	if (twin == NULL) {
		link->next = NULL;
		*slot = link;
		return;
	}
	twin->weight += link->weight;
	link->weight = 0;
	if (link->busiest->count > twin->busiest->count)
		twin->busiest = link->busiest;
	heap_push(&forest->heaviest, twin->weight,
	    (size_t)(twin - forest->links));
}

static void
attach(struct end *end, struct chain *chain)
{
	end->chain = chain;
	end->next = chain->ends;
	chain->ends = end;
}

static void
plant(struct forest *forest, const struct graph *graph)
{
	forest->members = ecalloc(graph->function_count, sizeof(struct member));
	forest->chains = ecalloc(graph->function_count, sizeof(struct chain));
	forest->links = ecalloc(graph->call_count, sizeof(struct link));
	forest->bucket_count = 2 * graph->call_count + 1;
	forest->buckets = ecalloc(forest->bucket_count, sizeof(void *));

	for (size_t i = 0; i < graph->function_count; i++) {
		const struct section *function = &graph->sections[i];

		forest->members[i].function = function;
		forest->members[i].chain = &forest->chains[i];
		forest->chains[i] = (struct chain){
			.members = &forest->members[i],
			.bulk = 1,
			.high = (int64_t)function->size,
			.heat = function->heat,
		};
	}
	for (size_t i = 0; i < graph->call_count; i++) {
		const struct call *call = &graph->calls[i];
		const size_t parties[] = { call->caller, call->callee };
		struct link *link = &forest->links[i];

		link->busiest = call;
		link->weight = call->count;
		for (size_t side = 0; side < 2; side++) {
			link->ends[side].link = link;
			attach(&link->ends[side],
			    &forest->chains[parties[side]]);
			link->ends[side].chain->bulk++;
		}
		enter_link(forest, link);
		if (link->weight != 0)
			heap_push(&forest->heaviest, link->weight, i);
	}
}

/* Positive if a member is nearer its chain's high end, negative if the low. */
static int64_t
lean(const struct member *member)
{
	return 2 * member->start + (int64_t)member->function->size -
	    member->chain->low - member->chain->high;
}

/* Put the mover's chain at the end of the stayer's, turned to face it. */
static void
move_members(const struct member *mover, const struct member *stayer,
    bool mover_calls)
{
	struct chain *from = mover->chain, *to = stayer->chain;
	bool after = lean(stayer) == 0 ? !mover_calls : lean(stayer) > 0;
	bool turn = after ? lean(mover) > 0 : lean(mover) < 0;
	int64_t size = from->high - from->low;
	int64_t base = after ? to->high : to->low - size;
	struct member *member;

	while ((member = from->members) != NULL) {
		int64_t end = member->start + (int64_t)member->function->size;

		member->start = base +
		    (turn ? from->high - end : member->start - from->low);
		member->chain = to;
		from->members = member->next;
		member->next = to->members;
		to->members = member;
	}
	to->heat = (to->heat * size_of(to) + from->heat * size_of(from)) /
	    (size_of(to) + size_of(from));
	to->bulk += from->bulk;
	if (after)
		to->high += size;
	else
		to->low -= size;
}

static void
move_links(struct forest *forest, struct chain *from, struct chain *to)
{
	struct end *end;

	while ((end = from->ends) != NULL) {
		from->ends = end->next;
		if (end->link->weight == 0)
			continue;
		*find_link(forest, end->link) = end->link->next;
		attach(end, to);
		enter_link(forest, end->link);
	}
}

static void
join(struct forest *forest, const struct member *caller,
    const struct member *callee)
{
	struct chain *a = caller->chain, *b = callee->chain;

	if (a->bulk < b->bulk) {
		move_members(caller, callee, true);
		move_links(forest, a, b);
	} else {
		move_members(callee, caller, false);
		move_links(forest, b, a);
	}
}

static struct position
position_of(const struct forest *forest, const struct member *member)
{
	return (struct position){ (size_t)(member->chain - forest->chains),
		member->chain->heat, member->start };
}

struct position *
form_chains(const struct graph *graph, join_rule *may_join, const void *arg)
{
	struct position *positions = ecalloc(graph->function_count,
	    sizeof(*positions));
	struct forest forest = { 0 };
	struct heap_entry top;

	plant(&forest, graph);
	while (heap_pop(&forest.heaviest, &top)) {
		const struct call *call = forest.links[top.item].busiest;
		const struct member *caller = &forest.members[call->caller];
		const struct member *callee = &forest.members[call->callee];

		if (forest.links[top.item].weight == top.weight &&
		    (may_join == NULL ||
			may_join(arg, call, caller->chain->heat,
			    callee->chain->heat)))
			join(&forest, caller, callee);
	}
	for (size_t i = 0; i < graph->function_count; i++)
		positions[i] = position_of(&forest, &forest.members[i]);

	free(forest.heaviest.entries);
	free(forest.buckets);
	free(forest.links);
	free(forest.chains);
	free(forest.members);
	return positions;
}
