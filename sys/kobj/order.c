/*
 * Rank sections by an order file. Its lines go into a hash table, and each
 * section and symbol is looked up once; globs then take what is left.
 */
#include "order.h"

struct index {
	struct kld_table table;
	/*
	 * A bit for each byte that begins a line. A file tends to list only
	 * symbols or only sections, so this saves half of the look-ups.
	 */
	uint32_t initials[256 / 32];
};

static void
index_lines(struct kld_order *order, struct index *index)
{
	for (unsigned i = 0; i < order->count; i++) {
		struct kld_line *line = &order->lines[i], *first;
		unsigned char initial = (unsigned char)line->node.name[0];

		index->initials[initial >> 5] |= 1U << (initial & 31);
		line->node.key = kld_hash_padded(line->node.name);
		first = (void *)kld_table_add(&index->table, &line->node);
		if (first != NULL) {
			line->outcome = KLD_REPEATED;
			line->rival = first->number;
		}
	}
}

/* The name must have padding after it. */
static inline struct kld_line *
find_line(struct index *index, const char *name)
{
	unsigned char initial = (unsigned char)name[0];

	if ((index->initials[initial >> 5] >> (initial & 31) & 1) == 0)
		return NULL;
	return (
	    void *)kld_table_find(&index->table, kld_hash_padded(name), name);
}

static void
record(struct kld_line *line, enum kld_outcome outcome)
{
	if (line->outcome < outcome)
		line->outcome = outcome;
}

/* Of the lines that name a section or its symbols, the first places it. */
static void
claim(struct kld_order *order, unsigned section, struct kld_line *line)
{
	unsigned *rank = &order->ranks[section];
	struct kld_line *rival = *rank == 0 ? line : &order->lines[*rank - 1];
	struct kld_line *first = line < rival ? line : rival;
	struct kld_line *second = line < rival ? rival : line;

	*rank = kld_line_rank(order, first);
	record(first, KLD_MATCHED);
	if (second != first) {
		record(second, KLD_SHARED);
		second->rival = first->number;
	}
}

static void
rank_by_names(struct kld_order *order, struct index *index)
{
	const struct kld_object *object = order->object;
	const struct kld_section *sections = object->sections;
	struct kld_line *line;

	for (unsigned i = 1; i < object->section_count; i++) {
		if (sections[i].segment != KLD_UNLOADED &&
		    (line = find_line(index, sections[i].name)) != NULL)
			claim(order, i, line);
	}
	for (unsigned i = 1; i < object->symbol_count; i++) {
		const struct kld_symbol *symbol = &object->symbols[i];
		unsigned section = symbol->section;

		line = find_line(index,
		    object->symbol_names.text + symbol->name);
		if (line == NULL)
			continue;
		if (section != 0 && section < object->section_count &&
		    sections[section].segment != KLD_UNLOADED)
			claim(order, section, line);
		else
			record(line, KLD_NO_SECTION);
	}
}

static int
rank_sections(struct kld_order *order, struct index *index)
{
	static const char lone_star[KLD_STRING_PADDING] = "*";
	unsigned rest = order->count + 1;
	struct kld_line *star;
	int error;

	index_lines(order, index);
	star = find_line(index, lone_star);
	if (star != NULL) {
		star->outcome = KLD_MATCHED;
		rest = kld_line_rank(order, star);
	}
	rank_by_names(order, index);
	error = kld_order_by_globs(order);
	for (unsigned i = 0; i < order->object->section_count; i++) {
		if (order->ranks[i] == 0)
			order->ranks[i] = rest;
	}
	return error != 0 ? error : kld_order_review(order);
}

int
kld_order_by_text(struct kld_object *object, const void *file, unsigned *ranks)
{
	struct kld_order order = { object, file, ranks, NULL, NULL, 0 };
	struct index index = { 0 };
	int error = kld_order_open(&order);

	if (error == 0 && order.count != 0) {
		error = kld_table_create(object, &index.table, order.count);
		if (error == 0)
			error = rank_sections(&order, &index);
		kld_table_destroy(object, &index.table);
	}
	kld_order_close(&order);
	return error;
}
