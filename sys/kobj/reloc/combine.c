/*
 * Relocations that depend on each other, such as the two halves of an address.
 * The handler sees all of a section's at once, and makes each stand alone.
 */
#include "linker.h"

struct labelled_batch {
	struct kld_batch batch;
	uint32_t section;
};

static bool
find_label(const struct kld_batch *batch, uint32_t index, kld_word_t *offset)
{
	const struct labelled_batch *whole = (const void *)batch;
	const struct kld_symbol *symbol = &batch->symbols->all[index];

	*offset = (kld_word_t)symbol->value;
	return symbol->section == whole->section;
}

/* An entry of CREL has at least a byte. */
static size_t
most_entries(const struct kld_table_reader *table)
{
	size_t size = table->end - table->offset;

	if (table->encoding == SHT_REL)
		return size / kld_record_size(SHT_REL);
	return table->encoding == SHT_RELA ? size / kld_record_size(SHT_RELA) :
					     size;
}

KLD_STAGE bool
kld_combine(const struct kld_linker *linker, struct kld_table_reader *table,
    struct kld_arena *arena, struct kld_batch *result)
{
	const struct kld_span span = kld_span_of(&linker->image, table->target);
	struct labelled_batch whole = {
		{ .bytes = span.bytes,
		    .symbols = &linker->bindings->symbols,
		    .assumed_gp = table->input->assumed_gp,
		    .label = find_label },
		span.index
	};
	struct kld_batch *batch = &whole.batch;
	enum kld_progress progress;
	const char *reason;
	struct kld_site site;

	batch->relocs = kld_alloc(linker->image.context, arena,
	    most_entries(table), sizeof(*batch->relocs));
	if (batch->relocs == NULL)
		return false;
	while ((progress = kld_next_reloc(table)) == KLD_MORE) {
		if (!kld_check_site(linker, &span, &table->decoder.reloc,
			table->decoder.addends, &site))
			return false;
		batch->relocs[batch->count] = table->decoder.reloc;
		batch->relocs[batch->count++].addend = site.addend;
	}
	if (progress == KLD_FAILED)
		return false;
	batch->addends_in_place = table->decoder.addends == KLD_IN_FIELD;
	reason = cpu_combine(batch);
	*result = *batch;
	if (reason == NULL)
		return true;
	site = (struct kld_site){ .section = span.index,
		.offset = (uint32_t)batch->culprit->offset,
		.symbol = batch->culprit->symbol,
		.type = batch->culprit->type };
	return kld_fail_at(linker, &site, KLD_CAUSE_TYPE, reason);
}
