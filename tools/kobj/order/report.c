#include <inttypes.h>

#include "lib/cli.h"
#include "report.h"

/* Count the units from start to end, less one that the last call counted. */
static uint64_t
new_units(uint64_t hot_end, uint64_t start, uint64_t end, uint64_t unit)
{
	uint64_t counted = (hot_end + unit - 1) / unit;

	return (end + unit - 1) / unit -
	    (counted > start / unit ? counted : start / unit);
}

static void
append(struct layout *layout, const struct graph *graph,
    const struct function *function, uint64_t *hot_end)
{
	uint64_t start = place(function, &layout->size);

	layout->starts[function - graph->functions] = start;
	if (function->heat == 0)
		return;
	layout->pages += new_units(*hot_end, start, layout->size, PAGE_BYTES);
	layout->lines += new_units(*hot_end, start, layout->size, LINE_BYTES);
	*hot_end = layout->size;
}

void
lay_out(const struct graph *graph, const struct order *order,
    struct layout layouts[LAYOUTS])
{
	for (int which = BEFORE; which < LAYOUTS; which++) {
		uint64_t hot_end = 0;

		layouts[which] = (struct layout){
			.title = which == BEFORE ? "before" : "after",
			.starts = ecalloc(graph->function_count,
			    sizeof(uint64_t)),
		};
		for (size_t i = 0; i < graph->function_count; i++)
			append(&layouts[which], graph,
			    which == BEFORE ? &graph->functions[i] :
					      order->functions[i],
			    &hot_end);
	}
}

void
print_report(const struct graph *graph, const struct order *order,
    const struct layout layouts[LAYOUTS], FILE *out)
{
	fprintf(out, "hot code: %" PRIu64 " bytes in %zu of %zu sections\n",
	    hot_bytes(graph), order->hot_count, graph->function_count);
	for (int which = BEFORE; which < LAYOUTS; which++)
		fprintf(out, "%s: %" PRIu64 " pages, %" PRIu64 " cache lines\n",
		    layouts[which].title, layouts[which].pages,
		    layouts[which].lines);
}
