/* What the parts of kld_order_by_text() share. */
#ifndef KOBJ_ORDER_H
#define KOBJ_ORDER_H

#include "object.h"

/* What has become of a line. Nothing replaces an outcome listed after it. */
enum kld_outcome {
	KLD_UNMATCHED,
	KLD_NO_SECTION, /* its symbol lies in no loaded section */
	KLD_MATCHED,
	KLD_SHARED, /* its rival places the same section */
	KLD_REPEATED /* its rival has the same text */
};

/* A line that holds a name. Its rank is its place among these, from 1. */
struct kld_line {
	struct kld_node node;
	unsigned number;
	unsigned rival; /* a line's number */
	enum kld_outcome outcome;
};

struct kld_order {
	struct kld_object *object;
	const struct kld_order_text *file;
	unsigned *ranks; /* by section; 0 until a line claims it */
	unsigned char *text; /* a copy, which the lines' names point into */
	struct kld_line *lines;
	unsigned count, room;
};

/* Split the file into lines. Either way, kld_order_close() must follow. */
int kld_order_open(struct kld_order *);
void kld_order_close(struct kld_order *);

/* Give each section that has no rank that of the first glob to match it. */
int kld_order_by_globs(struct kld_order *);

/* Refuse a linker script; else warn of each line that had no effect. */
int kld_order_review(const struct kld_order *);

static inline unsigned
kld_line_rank(const struct kld_order *order, const struct kld_line *line)
{
	return (unsigned)(line - order->lines) + 1;
}

#endif
