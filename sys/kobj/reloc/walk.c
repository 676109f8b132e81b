/* The walk over a module's relocation tables. */
#include "fast.h"

#define DEFINE_RUN(name, encoding, addends)                     \
	KLD_HOT bool name(const struct kld_walk *walk,          \
	    struct kld_table_reader *table)                     \
	{                                                       \
		return kld_run(walk, table, encoding, addends); \
	}

DEFINE_RUN(run_rel, SHT_REL, KLD_IN_FIELD)
DEFINE_RUN(run_rela, SHT_RELA, KLD_IN_RELA)
DEFINE_RUN(run_crel, SHT_CREL, KLD_IN_FIELD)
DEFINE_RUN(run_crela, SHT_CREL, KLD_IN_CREL)
DEFINE_RUN(run_prelinked, SHT_KOBJ_PRELINK, KLD_IN_BOTH)
DEFINE_RUN(run_reapplied, SHT_KOBJ_PRELINK, KLD_IN_ENTRY)

/*
 * Go on to the next entry that kld_relocate_one() must have, if one is shown.
 * Where size matters, only the encodings that the CPU mostly sees are folded.
 */
KLD_INLINE bool
run(const struct kld_walk *walk, struct kld_table_reader *table)
{
	const uint32_t encoding = table->encoding;
	const enum kld_addend_source addends = table->decoder.addends;

	if (KLD_CONFIG_PRELINKED && addends == KLD_IN_BOTH &&
	    (!CPU_ADDS_FIELDS || encoding == SHT_KOBJ_PRELINK))
		return run_prelinked(walk, table);
	if (KLD_CONFIG_PRELINKED && KLD_FOLDS_ALL &&
	    encoding == SHT_KOBJ_PRELINK)
		return run_reapplied(walk, table);
	if (KLD_CONFIG_PLAIN && !CPU_COMBINES) {
		if ((KLD_FOLDS_ALL || !CPU_PREFERS_REL) && encoding == SHT_RELA)
			return run_rela(walk, table);
		if ((KLD_FOLDS_ALL || CPU_PREFERS_REL) && encoding == SHT_REL)
			return run_rel(walk, table);
		if (KLD_FOLDS_ALL && KLD_CONFIG_RARE)
			return addends == KLD_IN_CREL ? run_crela(walk, table) :
							run_crel(walk, table);
	}
	return kld_decode(&table->decoder, &table->columns, encoding);
}

KLD_INLINE struct kld_walk
begin_walk(const struct kld_linker *linker, const struct kld_span *span)
{
	const struct kld_bindings *bindings = linker->bindings;
	const size_t widest = sizeof(union kld_main_fields);
	unsigned unusual = KLD_NOT_LOADED | KLD_PENDING | KLD_ABSENT;

	if (KLD_CONFIG_FREE_INIT && linker->watches_init &&
	    !kld_is_init(linker->image.chunks[span->index].segment))
		unusual |= KLD_IN_INIT;
	return (struct kld_walk){ span->bytes, bindings->addresses,
		bindings->flags, span->address, span->size,
		span->size < widest ? 0 : span->size - widest + 1,
		bindings->symbols.count, unusual, linker->image.features,
		linker };
}

static bool
walk_table(struct kld_linker *linker, struct kld_table_reader *table)
{
	const struct kld_span span = kld_span_of(&linker->image, table->target);
	const struct kld_walk walk = begin_walk(linker, &span);
	struct kld_decoder *decoder = &table->decoder;
	enum kld_progress progress;

	while ((progress = kld_refill_table(table)) == KLD_MORE) {
		while (KLD_CONFIG_FAST ?
			run(&walk, table) :
			kld_decode(decoder, &table->columns, table->encoding)) {
			if (!kld_relocate_one(linker, &span, &decoder->reloc,
				decoder->addends))
				return false;
		}
	}
	return progress == KLD_FINISHED;
}

static bool
walk_combined(struct kld_linker *linker, struct kld_table_reader *table)
{
	const struct kld_span span = kld_span_of(&linker->image, table->target);
	const struct kld_walk walk = begin_walk(linker, &span);
	struct kld_arena arena = { 0 };
	struct kld_batch batch = { 0 };
	bool sound = kld_combine(linker, table, &arena, &batch);

	for (size_t i = 0; sound && i < batch.count; i++) {
		const struct kld_reloc *reloc = &batch.relocs[i];

		sound = (KLD_CONFIG_FAST &&
			    kld_apply_if_common(&walk, reloc, KLD_IN_ENTRY)) ||
		    kld_relocate_one(linker, &span, reloc, KLD_IN_ENTRY);
	}
	kld_release(linker->image.context, &arena);
	return sound;
}

static bool
walk_plain(struct kld_linker *linker, const struct kld_input *input)
{
	struct kld_table_reader table;

	for (uint32_t i = 1; i < input->section_count; i++) {
		const struct kld_section *section = &input->sections[i];

		if (!kld_holds_relocations(input, section))
			continue;
		if (!kld_check_target(input, i))
			return false;
		if (kld_is_loaded(&linker->image.chunks[section->info]) &&
		    (!kld_open_table(&table, input, i) ||
			!(CPU_COMBINES ? walk_combined(linker, &table) :
					 walk_table(linker, &table))))
			return false;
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
	size_t end = input->sections[input->prelink].size - KLD_PRELINK_PADDING;
	bool skips = KLD_CONFIG_FAST && lies_as_planned(&linker->image, plan);
	struct kld_table_reader table = { 0 };

	for (size_t offset = KLD_PRELINK_FIRST_TABLE; offset != end;) {
		if (!kld_open_prelinked_table(&table, input, &offset))
			return false;
		if (!(skips && table.decoder.addends == KLD_IN_ENTRY) &&
		    !walk_table(linker, &table))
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
