/* Both layouts as an SVG: the text runs across and down, a page to a row. */
#include <inttypes.h>

#include "lib/cli.h"
#include "report.h"

#define MOST_ROWS 64 /* past this, a row holds several pages */

/* In pixels. */
#define MARGIN	    64
#define PANEL_WIDTH 400
#define ROW_HEIGHT  9
#define TOP	    40
#define KEY_HEIGHT  56

static const char *const heat_colours[] = { "#fdc47d", "#fb9146", "#e8542c",
	"#b81d22", "#6e0620" };
static const char cold_colour[] = "#dde2e8";

struct plot {
	FILE *out;
	uint64_t row_bytes, rows;
	double hottest;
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

/* A path of one bar for each row that the function touches. */
static void
draw_function(const struct plot *plot, const struct function *function,
    uint64_t start)
{
	const double scale = PANEL_WIDTH / (double)plot->row_bytes;
	const uint64_t end = start + function->size;

	fprintf(plot->out, "<path stroke='%s' d='",
	    colour(plot, function->heat));
	while (start < end) {
		uint64_t row = start / plot->row_bytes;
		uint64_t column = start % plot->row_bytes;
		uint64_t room = plot->row_bytes - column;
		uint64_t bytes = end - start < room ? end - start : room;

		fprintf(plot->out, "M%.2f %" PRIu64 "h%.2f",
		    (double)column * scale, TOP + row * ROW_HEIGHT,
		    (double)bytes * scale);
		start += bytes;
	}
	fputs("'><title>", plot->out);
	put_text(function->name != NULL ? function->name : function->section,
	    plot->out);
	fprintf(plot->out, ": %" PRIu64 " bytes, %.0f calls</title></path>\n",
	    function->size, function->calls);
}

static void
draw_layout(const struct plot *plot, const struct graph *graph,
    const struct layout *layout, int left)
{
	fprintf(plot->out,
	    "<g transform='translate(%d)' stroke-width='%d'>\n"
	    "<text y='%d' font-size='14'><tspan font-weight='bold'>%s:</tspan>"
	    " hot code spans %" PRIu64 " pages, %" PRIu64
	    " cache lines</text>\n",
	    left, ROW_HEIGHT - 1, TOP - 16, layout->title, layout->pages,
	    layout->lines);
	for (uint64_t row = 0; row < plot->rows; row += 8)
		fprintf(plot->out,
		    "<text x='-6' y='%" PRIu64 "' text-anchor='end'>%" PRIu64
		    " KiB</text>\n",
		    TOP + row * ROW_HEIGHT + 4, row * plot->row_bytes / 1024);
	for (size_t i = 0; i < graph->function_count; i++)
		draw_function(plot, &graph->functions[i], layout->starts[i]);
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
	    "<text x='%d' y='9'>Each row is %" PRIu64 " KiB of text.</text>\n"
	    "</g>\n",
	    PANEL_WIDTH + MARGIN, plot->row_bytes / 1024);
}

void
print_plot(const struct graph *graph, const struct layout layouts[LAYOUTS],
    FILE *out)
{
	struct plot plot = { .out = out, .row_bytes = PAGE_BYTES };
	uint64_t size = layouts[BEFORE].size, bottom;

	if (layouts[AFTER].size > size)
		size = layouts[AFTER].size;
	while (size / plot.row_bytes >= MOST_ROWS)
		plot.row_bytes *= 2;
	plot.rows = (size + plot.row_bytes - 1) / plot.row_bytes;
	bottom = TOP + plot.rows * ROW_HEIGHT;
	for (size_t i = 0; i < graph->function_count; i++) {
		if (graph->functions[i].heat > plot.hottest)
			plot.hottest = graph->functions[i].heat;
	}

	fprintf(out,
	    "<svg xmlns='http://www.w3.org/2000/svg' width='%d' "
	    "height='%" PRIu64 "' font-family='sans-serif' font-size='11'>\n"
	    "<rect width='100%%' height='100%%' fill='white'/>\n",
	    2 * (MARGIN + PANEL_WIDTH) + MARGIN / 2, bottom + KEY_HEIGHT);
	for (int which = BEFORE; which < LAYOUTS; which++)
		draw_layout(&plot, graph, &layouts[which],
		    MARGIN + which * (PANEL_WIDTH + MARGIN));
	draw_key(&plot, bottom + KEY_HEIGHT / 4);
	fputs("</svg>\n", out);
}
