/*
 * Rank sections by an order file. Its lines go into a hash table, and each
 * section and symbol is looked up once; globs then take what is left.
 */
#include "order.h"

#define BATCH (KLD_FOLDS_ALL ? 32U : 16U)

/* A name of this length may well lie across two lines of the cache. */
#define USUAL_NAME 31U

struct query {
	const char *name;
	kld_addr_t key;
	unsigned section; /* that the name would move, or 0 */
};

/*
 * A large table is slow for its cache misses alone. Queries therefore wait in
 * a batch, while what they will need is fetched for all of them at once.
 */
struct index {
	struct kld_table table;
	/*
	 * A bit for each byte that begins a line. A file tends to list only
	 * symbols or only sections, so this saves half of the look-ups.
	 */
	uint32_t initials[256 / 32];
	struct query batch[BATCH];
	unsigned waiting;
};

/* The lines are hashed a batch ahead, and their buckets fetched meanwhile. */
static void
index_lines(struct kld_order *order, struct index *index)
{
	struct kld_line *const lines = order->lines;
	const size_t count = order->count;
	const struct kld_table table = index->table;

	for (size_t i = 0; i < count + BATCH; i++) {
		struct kld_line *line, *first;

		if (i < count) {
			struct kld_node *node = &lines[i].node;
			unsigned char initial = (unsigned char)node->name[0];

			index->initials[initial >> 5] |= 1U << (initial & 31);
			node->key = kld_hash_padded(node->name);
			__builtin_prefetch(kld_bucket(&table, node->key));
		}
		if (i - BATCH / 2 < count)
			__builtin_prefetch(
			    *kld_bucket(&table, lines[i - BATCH / 2].node.key));
		if (i < BATCH)
			continue;
		line = &lines[i - BATCH];
		if ((first = (void *)kld_table_add(&index->table,
			 &line->node))) {
			line->outcome = KLD_REPEATED;
			line->rival = first->number;
		}
	}
}

/*
 * A line keeps the outcome that says most: the enum lists them from the least.
 */
static bool
says_more(enum kld_outcome outcome, enum kld_outcome than)
{
	return outcome > than;
}

static void
record(struct kld_line *line, enum kld_outcome outcome)
{
	if (says_more(outcome, line->outcome))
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
answer_batch(struct kld_order *order, struct index *index)
{
	const struct query *query, *end = index->batch + index->waiting;

	for (query = index->batch; query < end; query++)
		__builtin_prefetch(*kld_bucket(&index->table, query->key));
	for (query = index->batch; query < end; query++) {
		const struct kld_line *line = (const void *)
		    kld_first_with_key(*kld_bucket(&index->table, query->key),
			query->key);

		if (line != NULL) {
			__builtin_prefetch(line->node.name);
			__builtin_prefetch(
			    (void *)((uintptr_t)line->node.name + USUAL_NAME));
			__builtin_prefetch(&line->outcome, 1);
		}
	}
	for (query = index->batch; query < end; query++) {
		struct kld_line *line = (void *)kld_table_find(&index->table,
		    query->key, query->name);

		if (line != NULL && query->section != 0)
			claim(order, query->section, line);
		else if (line != NULL)
			record(line, KLD_NO_SECTION);
	}
	index->waiting = 0;
}

/* The name must have padding after it. */
static inline void
ask(struct kld_order *order, struct index *index, const char *name,
    unsigned section)
{
	unsigned char initial = (unsigned char)name[0];
	struct query *query = &index->batch[index->waiting];

	if ((index->initials[initial >> 5] >> (initial & 31) & 1) == 0)
		return;
	*query = (struct query){ name, kld_hash_padded(name), section };
	__builtin_prefetch(kld_bucket(&index->table, query->key));
	if (++index->waiting == BATCH)
		answer_batch(order, index);
}

static void
rank_by_names(struct kld_order *order, struct index *index)
{
	const struct kld_details *details = order->object->details;
	const struct kld_symbols *symbols = &details->bindings.symbols;

	for (unsigned i = 1; i < details->section_count; i++) {
		const struct kld_chunk *chunk = &details->chunks[i];

		if (kld_is_loaded(chunk))
			ask(order, index, details->section_names + chunk->name,
			    i);
	}
	for (unsigned i = 1; i < symbols->count; i++) {
		unsigned section = symbols->all[i].section;
		bool movable = section < details->section_count &&
		    kld_is_loaded(&details->chunks[section]);

		ask(order, index, kld_symbol_name(symbols, i),
		    movable ? section : 0);
	}
	answer_batch(order, index);
}

KLD_STAGE bool
kld_rank_listed(struct kld_order *order)
{
	struct index index = { 0 };
	struct kld_line *star;
	unsigned settled = 0;

	if (!kld_read_lines(order))
		return false;
	if (order->count == 0)
		return true;
	if (!kld_alloc_table(order->context, &order->arena, &index.table,
		2 * (size_t)order->count))
		return false;
	index_lines(order, &index);
	order->rest = order->count + 1;
	star = (void *)kld_table_find(&index.table, kld_hash("*"), "*");
	if (star != NULL) {
		star->outcome = KLD_MATCHED;
		order->rest = kld_line_rank(order, star);
	}
	rank_by_names(order, &index);
	while (settled < order->count &&
	    order->lines[settled].outcome == KLD_MATCHED)
		settled++;
	return settled == order->count ||
	    (kld_rank_by_globs(order) && kld_review_lines(order));
}

int
kld_order_by_text(struct kld_object *object, const void *file, unsigned *ranks)
{
	struct kld_order order = { object, &object->context, file, ranks,
		.rest = 0 };
	bool ranked = kld_rank_listed(&order);

	for (unsigned i = 0; i < object->details->section_count; i++) {
		if (ranks[i] == 0)
			ranks[i] = order.rest;
	}
	kld_release(order.context, &order.arena);
	return ranked ? 0 : order.context->error;
}
