/* Finding the surplus of padding, and cutting it out as ld does. */
#include "linker.h"

/* The padding leads up to a multiple of the next power of two. */
static uint32_t
boundary_of(uint32_t padding)
{
	uint32_t boundary = 1;

	while (boundary <= padding)
		boundary *= 2;
	return boundary;
}

/* The section's list of cuts, which only one table may begin. */
static struct kld_cuts *
begin_cuts(const struct kld_linker *linker,
    const struct kld_table_reader *table, uint32_t most)
{
	struct kld_context *context = linker->image.context;
	struct kld_arena *arena = &table->input->reader->scratch;
	struct kld_padding *padding = linker->padding;
	struct kld_cuts *cuts;

	if (padding->by_section == NULL &&
	    !(padding->by_section = kld_alloc_zeros(context, arena,
		  linker->image.chunk_count, sizeof(*cuts))))
		return NULL;
	cuts = &padding->by_section[table->target];
	if (cuts->all != NULL) {
		(void)KLD_MALFORMED(context, "two tables align the code of %s",
		    kld_section_name(table->input, table->target));
		return NULL;
	}
	cuts->all = kld_alloc(context, arena, most, sizeof(*cuts->all));
	return cuts->all != NULL ? cuts : NULL;
}

KLD_STAGE bool
kld_plan_cuts(const struct kld_linker *linker,
    const struct kld_table_reader *table, const struct kld_batch *batch,
    uint32_t padding_count)
{
	const struct kld_section *section =
	    &table->input->sections[table->target];
	struct kld_cuts *cuts = NULL;
	uint32_t end = 0, earlier = 0;

	if (KLD_CUTS_PADDING && linker->padding->is_cut)
		return true;
	if (KLD_CUTS_PADDING &&
	    !(cuts = begin_cuts(linker, table, padding_count)))
		return false;
	for (size_t i = 0; i < batch->count; i++) {
		const struct kld_reloc *reloc = &batch->relocs[i];
		uint32_t offset = (uint32_t)reloc->offset, boundary, kept;

		if (!kld_is_padding(reloc) || reloc->addend == 0)
			continue;
		if (reloc->offset < end || reloc->offset > section->size ||
		    reloc->addend > section->size - offset)
			return kld_refuse_entry(linker, table->target, reloc,
			    KLD_REASON("the padding overlaps other padding, "
				       "or is outside its section"));
		end = offset + (uint32_t)reloc->addend;
		boundary = boundary_of(end - offset);
		kept = (earlier - offset) & (boundary - 1);
		if (kept > end - offset || boundary > section->align)
			return kld_refuse_entry(linker, table->target, reloc,
			    KLD_REASON("there is too little padding, or the "
				       "section is less aligned than this; "
				       "build with -mno-relax"));
		if (offset + kept == end)
			continue;
		if (!KLD_CUTS_PADDING)
			return KLD_LEFT_OUT(linker->image.context,
			    "its padding cut, which -mno-relax or "
			    "kobj pack --prelink would spare");
		cuts->all[cuts->count++] = (struct kld_cut){ offset + kept,
			end - offset - kept, kept, earlier };
		earlier += end - offset - kept;
		linker->padding->has_surplus = true;
	}
	return true;
}

KLD_STAGE kld_word_t
kld_after_cuts(const struct kld_padding *padding, uint32_t section,
    kld_word_t offset)
{
	const struct kld_cuts *cuts = kld_cuts_of(padding, section);
	const struct kld_cut *cut;

	if (cuts == NULL || offset <= cuts->all->start)
		return offset;
	/* This finds the last cut that starts before the offset. */
	cut = cuts->all;
	for (uint32_t left = cuts->count; left > 1; left -= left / 2) {
		if (cut[left / 2].start < offset)
			cut += left / 2;
	}
	if (offset - cut->start < cut->size)
		return cut->start - cut->earlier;
	return offset - cut->earlier - cut->size;
}

KLD_STAGE bool
kld_make_cuts(struct kld_padding *padding, const struct kld_plan *plan)
{
	const struct kld_input *input = plan->input;
	/* The loader has its own copy of a plain module's symbols. */
	struct kld_symbol *symbols =
	    (struct kld_symbol *)(uintptr_t)input->symbols.all;

	if (!padding->has_surplus || padding->is_cut)
		return false;
	padding->is_cut = true;
	for (uint32_t i = 1; i < input->section_count; i++)
		plan->chunks[i].size = (uint32_t)kld_after_cuts(padding, i,
		    plan->chunks[i].size);
	for (uint32_t i = 1; i < input->symbols.count; i++) {
		struct kld_symbol *symbol = &symbols[i];
		kld_word_t start = (kld_word_t)symbol->value;
		kld_word_t end = kld_after_cuts(padding, symbol->section,
		    start + symbol->size);

		symbol->value = kld_after_cuts(padding, symbol->section, start);
		symbol->size = (uint32_t)(end - symbol->value);
	}
	return true;
}

/* What stays of some padding may end within an instruction, so it is new. */
static bool
copy_section(const struct kld_input *input, const struct kld_section *section,
    const struct kld_cuts *cuts, unsigned char *bytes)
{
	uint32_t done = 0;

	for (uint32_t i = 0; i < cuts->count; i++) {
		const struct kld_cut *cut = &cuts->all[i];

		if (!kld_read(input->reader, bytes, cut->start - done,
			section->offset + done))
			return false;
		bytes += cut->start - done;
		cpu_write_padding(bytes - cut->kept, cut->kept);
		done = cut->start + cut->size;
	}
	return kld_read(input->reader, bytes, section->size - done,
	    section->offset + done);
}

KLD_STAGE bool
kld_copy_around_cuts(const struct kld_padding *padding,
    const struct kld_image *image, const struct kld_input *input)
{
	for (uint32_t i = 1; padding->is_cut && i < input->section_count; i++) {
		const struct kld_cuts *cuts = kld_cuts_of(padding, i);

		if (cuts != NULL && image->chunks[i].size != 0 &&
		    !copy_section(input, &input->sections[i], cuts,
			kld_chunk_bytes(image, &image->chunks[i])))
			return false;
	}
	return true;
}
