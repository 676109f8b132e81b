/*
 * A profile does not say which functions run close together in time, and only
 * those compete for a cache. A walk makes that up. It calls and returns at
 * random, each as often as the profile has it, so a helper that many functions
 * share still leads back to the one that called it.
 */
#include "lib/cli.h"
#include "walk.h"

static struct neighbours
list_neighbours(const struct call *calls, size_t count, size_t functions,
    bool of_caller)
{
	struct neighbours list = { ecalloc(count, sizeof(*list.all)),
		ecalloc(functions + 2, sizeof(*list.first)) };
	size_t *next = list.first + 1;

	for (const struct call *call = calls; call < calls + count; call++)
		next[(of_caller ? call->caller : call->callee) + 1]++;
	for (size_t i = 1; i < functions; i++)
		next[i] += next[i - 1];
	/* As each list fills, its cursor becomes the start of the next. */
	for (const struct call *call = calls; call < calls + count; call++)
		list.all[next[of_caller ? call->caller : call->callee]++] =
		    (struct neighbour){ of_caller ? call->callee : call->caller,
			    call->count };
	for (size_t i = 0; i < functions; i++) {
		for (size_t n = list.first[i] + 1; n < list.first[i + 1]; n++)
			list.all[n].calls += list.all[n - 1].calls;
	}
	return list;
}

void
walker_open(struct walker *walker, const struct graph *graph)
{
	const size_t kernel = graph->function_count;
	size_t count = graph->call_count;
	struct call *calls = ecalloc(count + kernel, sizeof(*calls));
	double *from_module = ecalloc(kernel, sizeof(*from_module));

	for (size_t i = 0; i < count; i++) {
		calls[i] = graph->calls[i];
		from_module[calls[i].callee] += calls[i].count;
	}
	for (size_t i = 0; i < kernel; i++) {
		if (graph->sections[i].heat > from_module[i])
			calls[count++] = (struct call){ kernel, i,
				graph->sections[i].heat - from_module[i] };
	}
	*walker = (struct walker){
		.graph = graph,
		.callees = list_neighbours(calls, count, kernel + 1, true),
		.callers = list_neighbours(calls, count, kernel + 1, false),
		.stack = ecalloc(MOST_STEPS, sizeof(*walker->stack)),
	};
	free(from_module);
	free(calls);
}

void
walker_close(struct walker *walker)
{
	free(walker->callees.all);
	free(walker->callees.first);
	free(walker->callers.all);
	free(walker->callers.first);
	free(walker->stack);
}

static double
calls_with(const struct neighbours *list, size_t function)
{
	const size_t end = list->first[function + 1];

	return end != list->first[function] ? list->all[end - 1].calls : 0;
}

/* The neighbour that a function's call of this number is with. */
static size_t
neighbour_at(const struct neighbours *list, size_t function, double call)
{
	size_t low = list->first[function],
	       high = list->first[function + 1] - 1;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (list->all[middle].calls > call)
			high = middle;
		else
			low = middle + 1;
	}
	return list->all[low].function;
}

double
steps_of(const struct walker *walker, size_t function)
{
	return calls_with(&walker->callees, function) +
	    calls_with(&walker->callers, function);
}

void
walker_start(struct walker *walker, double share)
{
	const struct graph *graph = walker->graph;
	double heat = 0;

	for (size_t i = 0; i < graph->function_count; i++)
		heat += graph->sections[i].heat;
	heat *= share;
	for (size_t i = 0; i < graph->function_count && heat >= 0; i++) {
		if (graph->sections[i].heat != 0)
			walker->at = i;
		heat -= graph->sections[i].heat;
	}
	walker->depth = 0;
}

void
walker_step(struct walker *walker)
{
	const size_t at = walker->at;
	const double out = calls_with(&walker->callees, at);
	const double call = erand48(walker->random) * steps_of(walker, at);

	if (call < out || calls_with(&walker->callers, at) == 0) {
		walker->stack[walker->depth++] = at;
		walker->at = neighbour_at(&walker->callees, at, call);
	} else if (walker->depth != 0) {
		walker->at = walker->stack[--walker->depth];
	} else {
		walker->at = neighbour_at(&walker->callers, at, call - out);
	}
}
