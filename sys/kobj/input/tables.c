/* Opening a relocation table, and showing it to the decoder part by part. */
#include "decode.h"

KLD_ALWAYS_INLINE bool
refuse_table(const struct kld_input *input, const struct kld_section *section)
{
	return KLD_MALFORMED(input->context, "%s is cut short or malformed",
	    input->section_names + section->name);
}

KLD_INLINE void
begin_table(struct kld_table_reader *table, const struct kld_input *input,
    const struct kld_section *section, enum kld_addend_source addends)
{
	table->input = input;
	table->section = section;
	table->decoder = (struct kld_decoder){ .addends = addends };
}

KLD_QUICK_STAGE bool
kld_open_table(struct kld_table_reader *table, const struct kld_input *input,
    const struct kld_section *section)
{
	uint32_t type = section->type;

	if (section->link != input->symbol_table)
		return KLD_MALFORMED(input->context,
		    "%s does not use the symbol table",
		    input->section_names + section->name);
	if (input->sections[section->info].type == SHT_NOBITS)
		return KLD_MALFORMED(input->context,
		    "%s relocates %s, which has no contents",
		    input->section_names + section->name,
		    kld_section_name(input, section->info));
	if (type != SHT_REL && type != SHT_RELA &&
	    (type != SHT_CREL || !KLD_CONFIG_RARE))
		return KLD_FAIL(input->context, KLD_CAUSE_LEFT_OUT,
		    input->section_names + section->name,
		    "%s is a relocation section of unknown type 0x%lx; "
		    "build with REL, RELA or CREL",
		    input->section_names + section->name, (unsigned long)type);
	begin_table(table, input, section,
	    type == SHT_RELA ? KLD_IN_RELA : KLD_IN_FIELD);
	table->encoding = type;
	table->target = section->info;
	table->offset = section->offset;
	table->end = section->offset + section->size;
	table->entry_size = KLD_CONFIG_RARE && type == SHT_CREL ?
	    KLD_LONGEST_CREL :
	    kld_record_size(type);
	return true;
}

KLD_QUICK_STAGE bool
kld_find_prelinked_table(struct kld_prelink_table *header,
    const struct kld_input *input, size_t *offset)
{
	const struct kld_section *section = &input->sections[input->prelink];
	const size_t left = kld_end_of_tables(input) - *offset;

	if (left < sizeof(*header))
		return refuse_table(input, section);
	if (!kld_read(input->reader, header, sizeof(*header),
		section->offset + *offset))
		return false;
	*offset += sizeof(*header) + KLD_LITTLE(header->size);
	return KLD_LITTLE(header->size) <= left - sizeof(*header) ||
	    refuse_table(input, section);
}

/* Every entry has a step, so that a table of few bytes has few entries. */
KLD_INLINE bool
cut_columns(struct kld_columns *columns, const unsigned char *widths)
{
	unsigned start = 0;

	KLD_UNROLL_WHOLLY
	for (unsigned i = 0; i < KLD_COLUMNS; i++) {
		if (widths[i] > (i == KLD_COLUMN_ADDEND ? KLD_WORD : 4))
			return false;
		columns->starts[i] = (unsigned char)start;
		/* C has no shift by a whole word. */
		columns->masks[i] = ~(
		    ~(kld_word_t)0 << 4 * widths[i] << 4 * widths[i]);
		start += widths[i];
	}
	columns->starts[KLD_COLUMNS] = (unsigned char)start;
	columns->addend_sign = columns->masks[KLD_COLUMN_ADDEND] ^
	    columns->masks[KLD_COLUMN_ADDEND] >> 1;
	return widths[KLD_COLUMN_STEP] != 0;
}

KLD_QUICK_STAGE bool
kld_open_prelinked_table(struct kld_table_reader *table,
    const struct kld_input *input, const struct kld_prelink_table *header,
    size_t end)
{
	const struct kld_section *section = &input->sections[input->prelink];

	begin_table(table, input, section,
	    header->applied ? KLD_IN_ENTRY : KLD_IN_BOTH);
	table->encoding = SHT_KOBJ_PRELINK;
	table->target = KLD_LITTLE(header->section);
	table->columns.first_type = KLD_LITTLE(header->first_type);
	if (table->target >= input->section_count ||
	    !(input->sections[table->target].flags & SHF_ALLOC) ||
	    !cut_columns(&table->columns, header->widths))
		return refuse_table(input, section);
	table->entry_size = table->columns.starts[KLD_COLUMNS];
	table->end = section->offset + end;
	table->offset = table->end - KLD_LITTLE(header->size);
	return true;
}

static void
read_crel_header(struct kld_decoder *decoder)
{
	kld_word_t header = kld_next_leb(decoder, false);

	decoder->entries_left = header >> CREL_COUNT_SHIFT;
	decoder->offset_shift = header & CREL_SHIFT;
	if (header & CREL_HAS_ADDENDS)
		decoder->addends = KLD_IN_CREL;
}

/* CREL's entries vary in size, so a part that is not the last may cut one. */
KLD_QUICK_STAGE enum kld_progress
kld_refill_table(struct kld_table_reader *table)
{
	struct kld_decoder *decoder = &table->decoder;
	const bool crel = KLD_CONFIG_RARE && table->encoding == SHT_CREL;
	const bool first = decoder->next == NULL;
	size_t unread = first ? 0 : (size_t)(decoder->end - decoder->next);
	size_t size, whole = table->entry_size;
	const unsigned char *bytes;

	if (table->offset == table->end || (crel && decoder->malformed)) {
		if (unread == 0 &&
		    (!crel || (!decoder->malformed && !decoder->entries_left)))
			return KLD_FINISHED;
		refuse_table(table->input, table->section);
		return KLD_FAILED;
	}
	table->offset -= unread;
	size = table->end - table->offset;
	bytes = kld_view(table->input->reader, table->offset, &size,
	    crel ? 2 * whole : whole);
	if (bytes == NULL)
		return KLD_FAILED;
	table->offset += size;
	if (crel && table->offset == table->end)
		whole = 1;
	decoder->next = bytes;
	decoder->end = bytes + size;
	decoder->stop = size < whole ? bytes : decoder->end - (whole - 1);
	if (crel && first)
		read_crel_header(decoder);
	return KLD_MORE;
}

KLD_STAGE KLD_APART bool
kld_next_entry(struct kld_table_reader *table)
{
	return kld_decode(&table->decoder, &table->columns, table->encoding);
}

KLD_STAGE enum kld_progress
kld_next_reloc(struct kld_table_reader *table)
{
	enum kld_progress progress = KLD_MORE;

	while (progress == KLD_MORE && !kld_next_entry(table))
		progress = kld_refill_table(table);
	return progress;
}
