/* Showing what an order gains. */
#ifndef ORDER_REPORT_H
#define ORDER_REPORT_H

#include <stdio.h>

#include "graph.h"

struct segment {
	uint64_t size;
	uint64_t pages, lines; /* that hold anything hot */
};

/* The module as the loader will lay it out. */
struct layout {
	uint64_t *starts; /* by section, each within its segment */
	struct segment segments[KINDS];
};

enum { BEFORE, AFTER, LAYOUTS };

extern const char *const kind_names[KINDS], *const layout_names[LAYOUTS];

/* The sequence is the loader's under the order. Free each layout's starts. */
void lay_out(const struct graph *, const struct section **sequence,
    struct layout[LAYOUTS]);

void print_report(const struct graph *, const struct layout[LAYOUTS], FILE *);
void print_plot(const struct graph *, const struct layout[LAYOUTS], FILE *);

#endif
