/* Adding weights to a call graph. */
#include "lib/cli.h"
#include "graph.h"

void *
with_room(void *array, size_t count, size_t *room, size_t size)
{
	if (count < *room)
		return array;
	*room = 2 * *room + 1;
	return ereallocarray(array, *room, size);
}

static int
by_parties(const void *left, const void *right)
{
	const struct call *a = left, *b = right;

	return a->caller != b->caller ? COMPARE(a->caller, b->caller) :
					COMPARE(a->callee, b->callee);
}

void
merge_calls(struct graph *graph)
{
	struct call *calls = graph->calls;
	size_t kept = 0;

	if (graph->call_count != 0)
		qsort(calls, graph->call_count, sizeof(*calls), by_parties);
	for (size_t i = 0; i < graph->call_count; i++) {
		if (kept != 0 && by_parties(&calls[kept - 1], &calls[i]) == 0)
			calls[kept - 1].count += calls[i].count;
		else if (graph->sections[calls[i].caller].heat != 0 &&
		    graph->sections[calls[i].callee].heat != 0)
			calls[kept++] = calls[i];
	}
	graph->call_count = kept;
}

const struct call *
find_call(const struct graph *graph, size_t caller, size_t callee)
{
	const struct call key = { caller, callee, 0 };

	if (graph->call_count == 0)
		return NULL;
	return bsearch(&key, graph->calls, graph->call_count, sizeof(key),
	    by_parties);
}

/* Stacks repeat the same few calls, so merging often makes the room. */
static void
make_room_for_call(struct graph *graph)
{
	if (graph->call_count < graph->call_room)
		return;
	merge_calls(graph);
	if (graph->call_count < graph->call_room / 4)
		return;
	graph->call_room = 3 * graph->call_room + 1;
	graph->calls = ereallocarray(graph->calls, graph->call_room,
	    sizeof(*graph->calls));
}

void
graph_connect(struct graph *graph, const struct section *caller,
    const struct section *callee, double count)
{
	make_room_for_call(graph);
	graph->calls[graph->call_count++] = (struct call){
		index_of(graph, caller), index_of(graph, callee), count
	};
}

/*
 * Heat is the calls to a function or, if none is seen, its busiest call. To
 * call itself, a function need not be fetched again.
 */
void
graph_add_call(struct graph *graph, struct section *caller,
    struct section *callee, double count)
{
	if (count == 0)
		return;
	if (callee != NULL && callee != caller)
		callee->heat = callee->calls += count;
	if (caller != NULL && caller->calls == 0 && count > caller->heat)
		caller->heat = count;
	if (caller != NULL && callee != NULL && caller != callee)
		graph_connect(graph, caller, callee, count);
}

void
graph_add_run(struct graph *graph, struct section *function, uint64_t offset,
    double count)
{
	graph->runs = with_room(graph->runs, graph->run_count, &graph->run_room,
	    sizeof(*graph->runs));
	graph->runs[graph->run_count++] =
	    (struct run){ index_of(graph, function), offset, count };
	graph_add_call(graph, function, NULL, count);
}

void
graph_add_site(struct graph *graph, const struct section *caller,
    const struct section *callee, uint64_t offset)
{
	graph->sites = with_room(graph->sites, graph->site_count,
	    &graph->site_room, sizeof(*graph->sites));
	graph->sites[graph->site_count++] =
	    (struct site){ (uint32_t)index_of(graph, caller),
		    (uint32_t)index_of(graph, callee), (uint32_t)offset };
}

uint64_t
hot_bytes(const struct graph *graph, enum kind kind)
{
	uint64_t bytes = 0;

	for (size_t i = 0; i < graph->section_count; i++) {
		const struct section *section = &graph->sections[i];

		if (section->kind == kind && section->heat != 0)
			bytes += section->size;
	}
	return bytes;
}
