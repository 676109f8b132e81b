/* Showing what an order gains. */
#ifndef ORDER_REPORT_H
#define ORDER_REPORT_H

#include <stdio.h>

#include "graph.h"

/* The text as the loader will lay it out. */
struct layout {
	const char *title;
	uint64_t *starts; /* by function, in input order */
	uint64_t size;
	uint64_t pages, lines; /* that hold any hot code */
};

enum { BEFORE, AFTER, LAYOUTS };

/* The caller frees each layout's starts. */
void lay_out(const struct graph *, const struct order *,
    struct layout[LAYOUTS]);

void print_report(const struct graph *, const struct order *,
    const struct layout[LAYOUTS], FILE *);
void print_plot(const struct graph *, const struct layout[LAYOUTS], FILE *);

#endif
