/* What the parts of kld_order_by_text() share. */
#ifndef KOBJ_ORDER_ORDER_H
#define KOBJ_ORDER_ORDER_H

#include "../object/object.h"
#include "../support/tree.h"

/* What has become of a line. */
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
	const struct kld_object *object;
	struct kld_context *context;
	const struct kld_order_text *file;
	unsigned *ranks; /* by section; 0 until a line claims it */
	unsigned char *text; /* a copy, which the lines' names point into */
	struct kld_line *lines;
	unsigned count, room;
	unsigned rest; /* the rank of the sections that no line names */
	struct kld_arena arena;
};

/* lines.c splits the file into lines. */
KLD_STAGE bool kld_read_lines(struct kld_order *);
/*
 * It refuses a linker script, and else warns of each line that had no effect.
 */
KLD_STAGE bool kld_review_lines(const struct kld_order *);

/* globs.c gives each section that has no rank that of the first glob for it. */
KLD_STAGE bool kld_rank_by_globs(struct kld_order *);

/* names.c does all of the above. A section that no line names keeps rank 0. */
KLD_STAGE bool kld_rank_listed(struct kld_order *);

static inline unsigned
kld_line_rank(const struct kld_order *order, const struct kld_line *line)
{
	return (unsigned)(line - order->lines) + 1;
}

#endif
