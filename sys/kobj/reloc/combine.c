/*
 * Relocations that depend on each other, such as the two halves of an address.
 * The handler sees all of a section's at once, and makes each stand alone.
 */
#include "linker.h"

/* A batch as it is read. */
struct whole_batch {
	struct kld_batch batch;
	const struct kld_linker *linker;
	struct kld_span span;
	size_t room;
	uint32_t padding_count;
	bool is_unsorted;
};

static bool
find_label(const struct kld_batch *batch, uint32_t index, kld_word_t *offset)
{
	const struct kld_symbol *symbol = &batch->symbols->all[index];

	*offset = (kld_word_t)symbol->value;
	return symbol->section == batch->section;
}

/* CREL states its count, and each of its entries has at least a byte. */
static size_t
most_entries(const struct kld_table_reader *table)
{
	size_t size = table->section->size;

	if (!KLD_CONFIG_RARE || table->encoding != SHT_CREL)
		return size / table->entry_size;
	return table->decoder.entries_left < size ?
	    (size_t)table->decoder.entries_left :
	    size;
}

KLD_INLINE kld_word_t
last_offset(const struct kld_batch *batch)
{
	return batch->count != 0 ? batch->relocs[batch->count - 1].offset : 0;
}

static bool
take_entry(struct whole_batch *whole, const struct kld_table_reader *table)
{
	const struct kld_decoder *decoder = &table->decoder;
	struct kld_batch *batch = &whole->batch;
	struct kld_reloc reloc = decoder->reloc;
	struct kld_site site;

	reloc.symbol = kld_new_index(&table->input->renumbering, reloc.symbol);
	if (KLD_CUTS_PADDING)
		reloc.offset = kld_after_cuts(whole->linker->padding,
		    whole->span.index, reloc.offset);
	if (!kld_check_site(whole->linker, &whole->span, &reloc,
		decoder->addends, &site))
		return false;
	if (site.howto->size != 0)
		reloc.addend = site.addend;
	if (CPU_SORTS_BATCH)
		whole->is_unsorted |= reloc.offset < last_offset(batch);
	whole->padding_count += kld_is_padding(&reloc);
	/*
	 * A table that has more entries than it states is refused at its end.
	 */
	if (batch->count < whole->room)
		batch->relocs[batch->count++] = reloc;
	return true;
}

/* Take entries until one needs take_entry(), and say whether one does. */
KLD_INLINE bool
take_usual_entries(struct whole_batch *whole, struct kld_table_reader *table,
    uint32_t encoding)
{
	const struct kld_renumbering renumbering = table->input->renumbering;
	const uint32_t symbol_count = whole->linker->bindings->symbols.count;
	const size_t roomy = kld_roomy(&whole->span);
	struct kld_batch *batch = &whole->batch;
	struct kld_reloc *next = batch->relocs + batch->count;
	const struct kld_reloc *end = batch->relocs + whole->room;
	struct kld_decoder decoder = table->decoder;
	const struct kld_reloc *reloc = &decoder.reloc;
	kld_word_t last = last_offset(batch);
	bool stuck = false;

	while (kld_decode(&decoder, &table->columns, encoding)) {
		const uint32_t symbol = kld_new_index(&renumbering,
		    reloc->symbol);

		if (!KLD_LIKELY(kld_howto(reloc->type) != NULL &&
			symbol < symbol_count && reloc->offset < roomy &&
			(reloc->offset >= last || !CPU_SORTS_BATCH) &&
			!kld_is_padding(reloc) &&
			(encoding != SHT_CREL || next != end))) {
			stuck = true;
			break;
		}
		next->offset = last = reloc->offset;
		next->symbol = symbol;
		next->addend = reloc->addend;
		next->type = reloc->type;
		next++->subtrahend = CPU_SPLITS_INFO ? reloc->subtrahend : 0;
	}
	table->decoder = decoder;
	batch->count = (size_t)(next - batch->relocs);
	return stuck;
}

KLD_HOT bool
find_unusual_entry(struct whole_batch *whole, struct kld_table_reader *table)
{
	const enum kld_addend_source addends = table->decoder.addends;

	if (KLD_CONFIG_FAST &&
	    !(KLD_CUTS_PADDING &&
		kld_cuts_of(whole->linker->padding, table->target))) {
		if (addends == KLD_IN_ENTRY)
			return take_usual_entries(whole, table, SHT_RELA);
		if (KLD_CONFIG_RARE && !CPU_CREL_OMITS_BIAS &&
		    addends == KLD_IN_CREL)
			return take_usual_entries(whole, table, SHT_CREL);
	}
	return kld_next_entry(table);
}

static bool
read_batch(struct whole_batch *whole, struct kld_table_reader *table,
    struct kld_arena *arena)
{
	enum kld_progress progress = kld_refill_table(table);
	struct kld_batch *batch = &whole->batch;

	if (progress == KLD_FAILED)
		return false;
	whole->room = most_entries(table);
	batch->addends_in_place = table->decoder.addends == KLD_IN_FIELD;
	batch->relocs = kld_alloc(whole->linker->image.context, arena,
	    whole->room, sizeof(*batch->relocs));
	if (batch->relocs == NULL)
		return false;
	for (; progress == KLD_MORE; progress = kld_refill_table(table)) {
		while (find_unusual_entry(whole, table)) {
			if (!take_entry(whole, table))
				return false;
		}
	}
	return progress == KLD_FINISHED;
}

static bool
sort_batch(struct kld_context *context, struct kld_arena *arena,
    struct kld_batch *batch)
{
	const struct kld_reloc *unsorted = batch->relocs;
	struct kld_keyed *keys = kld_alloc(context, arena, batch->count,
	    2 * sizeof(*keys));

	if (keys == NULL ||
	    !(batch->relocs = kld_alloc(context, arena, batch->count,
		  sizeof(*unsorted))))
		return false;
	for (uint32_t i = 0; i < batch->count; i++)
		keys[i] = (struct kld_keyed){ (uint32_t)unsorted[i].offset, i };
	kld_sort(keys, batch->count);
	for (size_t i = 0; i < batch->count; i++)
		batch->relocs[i] = unsorted[keys[i].index];
	return true;
}

KLD_STAGE bool
kld_refuse_entry(const struct kld_linker *linker, uint32_t section,
    const struct kld_reloc *reloc, const char *reason)
{
	const struct kld_site site = { .section = section,
		.offset = (uint32_t)reloc->offset,
		.symbol = reloc->symbol,
		.type = reloc->type };

	return kld_fail_at(linker, &site, KLD_CAUSE_TYPE, reason);
}

KLD_STAGE bool
kld_combine(const struct kld_linker *linker, struct kld_table_reader *table,
    struct kld_arena *arena, struct kld_batch *result)
{
	const struct kld_span span = kld_span_of(&linker->image, table->target);
	struct whole_batch whole = { { .bytes = span.bytes,
					 .size = span.size,
					 .section = span.index,
					 .symbols = &linker->bindings->symbols,
					 .assumed_gp = table->input->assumed_gp,
					 .label = find_label },
		.linker = linker, .span = span };
	struct kld_batch *batch = &whole.batch;
	const char *reason;

	if (!read_batch(&whole, table, arena) ||
	    (CPU_SORTS_BATCH && whole.is_unsorted &&
		!sort_batch(linker->image.context, arena, batch)) ||
	    (CPU_HAS_PADDING && whole.padding_count != 0 &&
		!kld_plan_cuts(linker, table, batch, whole.padding_count)))
		return false;
	reason = cpu_combine(batch);
	*result = *batch;
	return reason == NULL ||
	    kld_refuse_entry(linker, span.index, batch->culprit, reason);
}
