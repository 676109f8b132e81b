#include <inttypes.h>

#include "lib/cli.h"
#include "report.h"

const char *const kind_names[] = { "code", "read-only data", "data and bss" };
const char *const layout_names[] = { "before", "after" };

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
    const struct section *section, uint64_t hot_ends[KINDS])
{
	struct segment *segment = &layout->segments[section->kind];
	uint64_t *hot_end = &hot_ends[section->kind];
	uint64_t start = place(section, &segment->size);

	layout->starts[index_of(graph, section)] = start;
	if (section->heat == 0)
		return;
	segment->pages += new_units(*hot_end, start, segment->size, PAGE_BYTES);
	segment->lines += new_units(*hot_end, start, segment->size, LINE_BYTES);
	*hot_end = segment->size;
}

void
lay_out(const struct graph *graph, const struct section **sequence,
    struct layout layouts[LAYOUTS])
{
	for (int which = BEFORE; which < LAYOUTS; which++) {
		uint64_t hot_ends[KINDS] = { 0 };

		layouts[which] = (struct layout){
			.starts = ecalloc(graph->section_count,
			    sizeof(uint64_t)),
		};
		for (size_t i = 0; i < graph->section_count; i++)
			append(&layouts[which], graph,
			    which == BEFORE ? &graph->sections[i] : sequence[i],
			    hot_ends);
	}
}

static void
print_hot(const struct graph *graph, enum kind kind, FILE *out)
{
	size_t hot = 0, all = 0;

	for (size_t i = 0; i < graph->section_count; i++) {
		if (graph->sections[i].kind == kind) {
			hot += graph->sections[i].heat != 0;
			all++;
		}
	}
	fprintf(out, "hot %s: %" PRIu64 " bytes in %zu of %zu sections",
	    kind_names[kind], hot_bytes(graph, kind), hot, all);
}

void
print_report(const struct graph *graph, const struct layout layouts[LAYOUTS],
    FILE *out)
{
	print_hot(graph, CODE, out);
	putc('\n', out);
	for (int which = BEFORE; which < LAYOUTS; which++)
		fprintf(out, "%s: %" PRIu64 " pages, %" PRIu64 " cache lines\n",
		    layout_names[which], layouts[which].segments[CODE].pages,
		    layouts[which].segments[CODE].lines);
	for (enum kind kind = RODATA; kind < KINDS; kind++) {
		const struct segment *before = &layouts[BEFORE].segments[kind];
		const struct segment *after = &layouts[AFTER].segments[kind];

		if (before->pages == 0)
			continue;
		print_hot(graph, kind, out);
		fprintf(out,
		    ", from %" PRIu64 " to %" PRIu64 " pages and %" PRIu64
		    " to %" PRIu64 " cache lines\n",
		    before->pages, after->pages, before->lines, after->lines);
	}
}
