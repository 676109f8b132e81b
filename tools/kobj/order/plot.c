/* Both layouts as an SVG. A segment runs across and down, a page to a row. */
#include <inttypes.h>

#include "lib/cli.h"
#include "report.h"

#define MOST_ROWS 64 /* past this, a row holds several pages */

/* In pixels. */
#define MARGIN	     64
#define PANEL_WIDTH  400
#define ROW_HEIGHT   9
#define TITLE_HEIGHT 40
#define KEY_HEIGHT   56

static const char *const heat_colours[] = { "#fdc47d", "#fb9146", "#e8542c",
	"#b81d22", "#6e0620" };
static const char cold_colour[] = "#dde2e8";

struct plot {
	FILE *out;
	double hottest;
	struct panel {
		uint64_t row_bytes, rows;
		uint64_t top; /* of its first row */
	} panels[KINDS];
};

/* Only printable ASCII is sure to be valid XML, whatever a name holds. */
static void
put_text(const char *text, FILE *out)
{
	for (const unsigned char *p = (const void *)text; *p != '\0'; p++) {
		if (*p < ' ' || *p > '~')
			fprintf(out, "\\x%02x", *p);
		else if (*p == '<' || *p == '>' || *p == '&')
			fprintf(out, "&#%d;", *p);
		else
			putc(*p, out);
	}
}

static size_t
log2_of(double heat)
{
	size_t log = 0;

	for (; heat >= 2; log++)
		heat /= 2;
	return log;
}

static const char *
colour(const struct plot *plot, double heat)
{
	const size_t last = COUNT_OF(heat_colours) - 1;
	size_t step = log2_of(heat) * (last + 1) / (log2_of(plot->hottest) + 1);

	if (heat == 0)
		return cold_colour;
	return heat_colours[step < last ? step : last];
}

static const char *
label_of(const struct section *section)
{
	return section->entry_count <= 1 && *section->symbol != '\0' ?
	    section->symbol :
	    section->name;
}

/* A path of one bar for each row that the section touches. */
static void
draw_section(const struct plot *plot, const struct section *section,
    uint64_t start)
{
	const struct panel *panel = &plot->panels[section->kind];
	const double scale = PANEL_WIDTH / (double)panel->row_bytes;
	const uint64_t end = start + section->size;

	fprintf(plot->out, "<path stroke='%s' d='",
	    colour(plot, section->heat));
	while (start < end) {
		uint64_t row = start / panel->row_bytes;
		uint64_t column = start % panel->row_bytes;
		uint64_t room = panel->row_bytes - column;
		uint64_t bytes = end - start < room ? end - start : room;

		fprintf(plot->out, "M%.2f %" PRIu64 "h%.2f",
		    (double)column * scale, panel->top + row * ROW_HEIGHT,
		    (double)bytes * scale);
		start += bytes;
	}
	fputs("'><title>", plot->out);
	put_text(label_of(section), plot->out);
	fprintf(plot->out, ": %" PRIu64 " bytes", section->size);
	if (section->kind == CODE) {
		fprintf(plot->out, ", %.0f calls", section->calls);
	} else if (section->user != NULL) {
		fputs(", for ", plot->out);
		put_text(label_of(section->user), plot->out);
	}
	fputs("</title></path>\n", plot->out);
}

static void
draw_layout(const struct plot *plot, const struct graph *graph,
    const struct layout *layout, int which)
{
	fprintf(plot->out, "<g transform='translate(%d)' stroke-width='%d'>\n",
	    MARGIN + which * (PANEL_WIDTH + MARGIN), ROW_HEIGHT - 1);
	for (enum kind kind = CODE; kind < KINDS; kind++) {
		const struct panel *panel = &plot->panels[kind];

		if (panel->rows != 0)
			fprintf(plot->out,
			    "<text y='%" PRIu64 "' font-size='13'>"
			    "<tspan font-weight='bold'>%s:</tspan> hot %s spans "
			    "%" PRIu64 " pages, %" PRIu64
			    " cache lines</text>\n",
			    panel->top - 14, layout_names[which],
			    kind_names[kind], layout->segments[kind].pages,
			    layout->segments[kind].lines);
		for (uint64_t row = 0; row < panel->rows; row += 8)
			fprintf(plot->out,
			    "<text x='-6' y='%" PRIu64 "' text-anchor='end'>"
			    "%" PRIu64 " KiB</text>\n",
			    panel->top + row * ROW_HEIGHT + 4,
			    row * panel->row_bytes / 1024);
	}
	for (size_t i = 0; i < graph->section_count; i++)
		draw_section(plot, &graph->sections[i], layout->starts[i]);
	fputs("</g>\n", plot->out);
}

static void
draw_key(const struct plot *plot, uint64_t top)
{
	fprintf(plot->out,
	    "<g transform='translate(%d %" PRIu64 ")'>\n"
	    "<rect width='24' height='10' fill='%s'/>"
	    "<text x='30' y='9'>cold</text>\n"
	    "<text x='134' y='9' text-anchor='end'>warm</text>\n",
	    MARGIN, top, cold_colour);
	for (size_t i = 0; i < COUNT_OF(heat_colours); i++)
		fprintf(plot->out,
		    "<rect x='%zu' width='24' height='10' fill='%s'/>\n",
		    140 + 24 * i, heat_colours[i]);
	fprintf(plot->out,
	    "<text x='266' y='9'>hottest, on a log scale</text>\n"
	    "<text x='%d' y='9'>A row of code is %" PRIu64 " KiB.</text>\n"
	    "</g>\n",
	    PANEL_WIDTH + MARGIN, plot->panels[CODE].row_bytes / 1024);
}

/* Stack the panels of the segments that are not empty. Returns their height. */
static uint64_t
plan_panels(struct plot *plot, const struct layout layouts[LAYOUTS])
{
	uint64_t bottom = 0;

	for (enum kind kind = CODE; kind < KINDS; kind++) {
		struct panel *panel = &plot->panels[kind];
		uint64_t size = layouts[BEFORE].segments[kind].size;

		if (layouts[AFTER].segments[kind].size > size)
			size = layouts[AFTER].segments[kind].size;
		panel->row_bytes = PAGE_BYTES;
		while (size / panel->row_bytes >= MOST_ROWS)
			panel->row_bytes *= 2;
		panel->rows = (size + panel->row_bytes - 1) / panel->row_bytes;
		panel->top = bottom + TITLE_HEIGHT;
		if (panel->rows != 0)
			bottom = panel->top + panel->rows * ROW_HEIGHT;
	}
	return bottom;
}

void
print_plot(const struct graph *graph, const struct layout layouts[LAYOUTS],
    FILE *out)
{
	struct plot plot = { .out = out };
	const uint64_t bottom = plan_panels(&plot, layouts);

	for (size_t i = 0; i < graph->function_count; i++) {
		if (graph->sections[i].heat > plot.hottest)
			plot.hottest = graph->sections[i].heat;
	}

	fprintf(out,
	    "<svg xmlns='http://www.w3.org/2000/svg' width='%d' "
	    "height='%" PRIu64 "' font-family='sans-serif' font-size='11'>\n"
	    "<rect width='100%%' height='100%%' fill='white'/>\n",
	    2 * (MARGIN + PANEL_WIDTH) + MARGIN / 2, bottom + KEY_HEIGHT);
	for (int which = BEFORE; which < LAYOUTS; which++)
		draw_layout(&plot, graph, &layouts[which], which);
	draw_key(&plot, bottom + KEY_HEIGHT / 4);
	fputs("</svg>\n", out);
}
