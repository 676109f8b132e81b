/* The walk over a module's relocation tables. */
#include "fast.h"

#define USUAL_ENCODING (CPU_PREFERS_REL ? SHT_REL : SHT_RELA)

/* Each encoding has its own copy of the inner loop. */
KLD_HOT const unsigned char *
run_rel(const struct kld_linker *linker, const struct kld_span *span,
    const unsigned char *next, const unsigned char *stop)
{
	return kld_run_records(linker, span, next, stop, SHT_REL);
}

KLD_HOT const unsigned char *
run_rela(const struct kld_linker *linker, const struct kld_span *span,
    const unsigned char *next, const unsigned char *stop)
{
	return kld_run_records(linker, span, next, stop, SHT_RELA);
}

KLD_HOT bool
run_crel(const struct kld_linker *linker, const struct kld_span *span,
    struct kld_table_reader *table)
{
	if (table->decoder.addends == KLD_IN_CREL)
		return kld_run_decoder(linker, span, table, SHT_CREL,
		    KLD_IN_CREL);
	return kld_run_decoder(linker, span, table, SHT_CREL, KLD_IN_FIELD);
}

KLD_HOT void
run_prelinked(const struct kld_linker *linker, const struct kld_span *span,
    struct kld_table_reader *table)
{
	kld_run_prelinked(linker, span, &table->decoder, table->columns,
	    table->decoder.addends == KLD_IN_BOTH ? KLD_IN_BOTH : KLD_IN_ENTRY);
}

/* Most prelinked entries are only a step and a symbol. */
KLD_INLINE bool
is_bare(const struct kld_table_reader *table)
{
	const kld_word_t *masks = table->columns.masks;

	return table->decoder.addends == KLD_IN_BOTH &&
	    (masks[KLD_COLUMN_TYPE] | masks[KLD_COLUMN_SUBTRAHEND] |
		masks[KLD_COLUMN_ADDEND]) == 0;
}

KLD_HOT void
run_bare(const struct kld_linker *linker, const struct kld_span *span,
    struct kld_table_reader *table)
{
	struct kld_columns bare = table->columns;

	bare.masks[KLD_COLUMN_TYPE] = bare.masks[KLD_COLUMN_SUBTRAHEND] = 0;
	bare.masks[KLD_COLUMN_ADDEND] = bare.addend_sign = 0;
	kld_run_prelinked(linker, span, &table->decoder, bare, KLD_IN_BOTH);
}

/* Where size matters, one copy serves all but CREL. */
KLD_HOT bool
run_any(const struct kld_linker *linker, const struct kld_span *span,
    struct kld_table_reader *table)
{
	const enum kld_addend_source addends = table->decoder.addends;

	if (table->encoding == SHT_CREL || addends == KLD_IN_CREL)
		return kld_next_entry(table);
	return kld_run_decoder(linker, span, table, table->encoding, addends);
}

/* Go on to the next entry that needs kld_relocate_one(), if one is shown. */
KLD_INLINE bool
run(const struct kld_linker *linker, const struct kld_span *span,
    struct kld_table_reader *table, uint32_t encoding)
{
	const bool is_plain = KLD_CONFIG_PLAIN && !CPU_COMBINES;
	struct kld_decoder *decoder;

	if (!KLD_FOLDS_ALL)
		return KLD_CONFIG_FAST ? run_any(linker, span, table) :
					 kld_next_entry(table);
	decoder = &table->decoder;
	if (is_plain && encoding == SHT_RELA)
		decoder->next = run_rela(linker, span, decoder->next,
		    decoder->stop);
	else if (is_plain && encoding == SHT_REL)
		decoder->next = run_rel(linker, span, decoder->next,
		    decoder->stop);
	else if (is_plain && KLD_CONFIG_RARE && encoding == SHT_CREL)
		return run_crel(linker, span, table);
	else if (KLD_CONFIG_PRELINKED && is_bare(table))
		run_bare(linker, span, table);
	else if (KLD_CONFIG_PRELINKED)
		run_prelinked(linker, span, table);
	return kld_decode(decoder, &table->columns, encoding);
}

KLD_INLINE bool
walk_table(struct kld_linker *linker, struct kld_table_reader *table)
{
	const uint32_t encoding = table->encoding;
	const struct kld_span span = kld_span_of(&linker->image, table->target);
	struct kld_decoder *decoder = &table->decoder;
	enum kld_progress progress;

	while ((progress = kld_refill_table(table)) == KLD_MORE) {
		while (run(linker, &span, table, encoding)) {
			/* With a copy, the decoder can stay in registers. */
			const struct kld_reloc *found = &decoder->reloc;
			const struct kld_reloc reloc = { found->offset,
				found->addend, found->symbol, found->type,
				found->subtrahend };

			if (!kld_relocate_one(linker, &span, &reloc,
				decoder->addends))
				return false;
		}
	}
	return progress == KLD_FINISHED;
}

KLD_HOT const struct kld_reloc *
run_batch(const struct kld_linker *linker, const struct kld_span *span,
    const struct kld_reloc *next, const struct kld_reloc *end)
{
	const struct kld_walk walk = kld_begin_walk(linker, span);

	while (KLD_CONFIG_FAST && next != end &&
	    KLD_LIKELY(kld_apply_if_common(&walk, next, KLD_IN_ENTRY)))
		next++;
	return next;
}

static bool
walk_combined(struct kld_linker *linker, struct kld_table_reader *table)
{
	const struct kld_span span = kld_span_of(&linker->image, table->target);
	struct kld_arena arena = { 0 };
	struct kld_batch batch;
	bool sound = kld_combine(linker, table, &arena, &batch);

	if (sound) {
		const struct kld_reloc *next = batch.relocs;
		const struct kld_reloc *const end = next + batch.count;

		while (sound &&
		    (next = run_batch(linker, &span, next, end)) != end)
			sound = kld_relocate_one(linker, &span, next++,
			    KLD_IN_ENTRY);
	}
	kld_release(linker->image.context, &arena);
	return sound;
}

KLD_INLINE bool
walk_section(struct kld_linker *linker, const struct kld_input *input,
    const struct kld_section *section)
{
	struct kld_table_reader table;

	if (!kld_check_target(input, section))
		return false;
	if (!kld_is_loaded(&linker->image.chunks[section->info]))
		return true;
	return kld_open_table(&table, input, section) &&
	    (CPU_COMBINES ? walk_combined(linker, &table) :
			    walk_table(linker, &table));
}

static bool
walk_any_section(struct kld_linker *linker, const struct kld_input *input,
    const struct kld_section *section)
{
	return walk_section(linker, input, section);
}

/* Most tables are short, so even opening one is folded for the usual type. */
static bool
walk_plain(struct kld_linker *linker, const struct kld_input *input)
{
	const struct kld_section *section = input->sections;
	const struct kld_section *const end = section + input->section_count;

	while (++section != end) {
		if (KLD_FOLDS_ALL && section->type == USUAL_ENCODING) {
			if (!walk_section(linker, input, section))
				return false;
		} else if (kld_holds_relocations(input, section) &&
		    !walk_any_section(linker, input, section)) {
			return false;
		}
	}
	return true;
}

/* Then the references between the segments, which are applied, still hold. */
static bool
lies_as_planned(const struct kld_image *image, const struct kld_plan *plan)
{
	const struct kld_memory *pages = image->mapping->pages;
	const kld_addr_t base = pages[KLD_TEXT].address;

	if (plan->islands != NULL || base % KLD_PRELINK_PAGE != 0)
		return false;
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		if (kld_is_init(segment) ? pages[segment].size != 0 :
					   pages[segment].address - base !=
			    KLD_LITTLE(plan->input->header.planned[segment]))
			return false;
	}
	return true;
}

static bool
walk_prelinked(struct kld_linker *linker, const struct kld_plan *plan)
{
	const struct kld_input *input = plan->input;
	size_t end = kld_end_of_tables(input);
	bool skips = KLD_CONFIG_FAST && lies_as_planned(&linker->image, plan);

	for (size_t offset = KLD_PRELINK_FIRST_TABLE; offset != end;) {
		struct kld_prelink_table header;
		struct kld_table_reader table;

		if (!kld_find_prelinked_table(&header, input, &offset))
			return false;
		if (!(skips && header.applied) &&
		    (!kld_open_prelinked_table(&table, input, &header,
			 offset) ||
			!walk_table(linker, &table)))
			return false;
	}
	return true;
}

/*
 * Prelinking has seen what uses .init, and its sections have lost their names.
 */
KLD_STAGE KLD_OWN_FRAME bool
kld_relocate(struct kld_linker *linker, const struct kld_plan *plan)
{
	const struct kld_input *input = plan->input;

	if (!kld_is_prelinked(input)) {
		linker->watches_init = true;
		return walk_plain(linker, input);
	}
	if (KLD_CONFIG_FREE_INIT)
		linker->init_use = KLD_LITTLE(input->header.init_use) &
		    (KLD_INIT_USED_BY_CODE | KLD_INIT_USED_BY_DATA);
	return walk_prelinked(linker, plan);
}
