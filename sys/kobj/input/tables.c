/* Opening a relocation table, and showing it to the decoder part by part. */
#include "decode.h"

KLD_ALWAYS_INLINE bool
refuse_table(const struct kld_table_reader *table)
{
	return KLD_MALFORMED(table->input->context,
	    "%s is cut short or malformed",
	    kld_section_name(table->input, table->index));
}

KLD_INLINE void
begin_table(struct kld_table_reader *table, const struct kld_input *input,
    uint32_t index, enum kld_addend_source addends)
{
	table->input = input;
	table->index = index;
	table->encoding = input->sections[index].type;
	table->decoder = (struct kld_decoder){ .addends = addends };
}

KLD_STAGE bool
kld_open_table(struct kld_table_reader *table, const struct kld_input *input,
    uint32_t index)
{
	const struct kld_section *section = &input->sections[index];
	uint32_t type = section->type;

	if (section->link != input->symbol_table)
		return KLD_MALFORMED(input->context,
		    "%s does not use the symbol table",
		    kld_section_name(input, index));
	if (input->sections[section->info].type == SHT_NOBITS)
		return KLD_MALFORMED(input->context,
		    "%s relocates %s, which has no contents",
		    kld_section_name(input, index),
		    kld_section_name(input, section->info));
	if (type != SHT_REL && type != SHT_RELA &&
	    (type != SHT_CREL || !KLD_CONFIG_RARE))
		return KLD_FAIL(input->context, KLD_CAUSE_LEFT_OUT,
		    kld_section_name(input, index),
		    "%s is a relocation section of unknown type 0x%lx; "
		    "build with REL, RELA or CREL",
		    kld_section_name(input, index), (unsigned long)type);
	begin_table(table, input, index,
	    type == SHT_RELA ? KLD_IN_RELA : KLD_IN_FIELD);
	table->target = section->info;
	table->offset = section->offset;
	table->end = section->offset + section->size;
	table->entry_size = KLD_CONFIG_RARE && type == SHT_CREL ?
	    KLD_LONGEST_CREL :
	    kld_record_size(type);
	return true;
}

/* Every entry has a step, so that a table of few bytes has few entries. */
static bool
cut_columns(struct kld_columns *columns, const unsigned char *widths)
{
	unsigned start = 0;

	for (unsigned i = 0; i < KLD_COLUMNS; i++) {
		if (widths[i] > (i == KLD_COLUMN_ADDEND ? KLD_WORD : 4))
			return false;
		columns->starts[i] = (unsigned char)start;
		columns->masks[i] = widths[i] ?
		    kld_low_bits(~(kld_word_t)0, 8U * widths[i]) :
		    0;
		start += widths[i];
	}
	columns->starts[KLD_COLUMNS] = (unsigned char)start;
	columns->addend_sign = columns->masks[KLD_COLUMN_ADDEND] ^
	    columns->masks[KLD_COLUMN_ADDEND] >> 1;
	return widths[KLD_COLUMN_STEP] != 0;
}

KLD_STAGE bool
kld_open_prelinked_table(struct kld_table_reader *table,
    const struct kld_input *input, size_t *offset)
{
	const struct kld_section *section = &input->sections[input->prelink];
	size_t left = section->size - KLD_PRELINK_PADDING - *offset;
	struct kld_prelink_table header;

	begin_table(table, input, input->prelink, KLD_IN_BOTH);
	if (left < sizeof(header))
		return refuse_table(table);
	if (!kld_read(input->reader, &header, sizeof(header),
		section->offset + *offset))
		return false;
	if (header.applied)
		table->decoder.addends = KLD_IN_ENTRY;
	table->target = KLD_LITTLE(header.section);
	table->columns.first_type = KLD_LITTLE(header.first_type);
	if (KLD_LITTLE(header.size) > left - sizeof(header) ||
	    table->target >= input->section_count ||
	    !(input->sections[table->target].flags & SHF_ALLOC) ||
	    !cut_columns(&table->columns, header.widths))
		return refuse_table(table);
	table->entry_size = table->columns.starts[KLD_COLUMNS];
	table->offset = section->offset + *offset + sizeof(header);
	table->end = table->offset + KLD_LITTLE(header.size);
	*offset = table->end - section->offset;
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
KLD_STAGE enum kld_progress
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
		refuse_table(table);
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

KLD_STAGE enum kld_progress
kld_next_reloc(struct kld_table_reader *table)
{
	enum kld_progress progress = KLD_MORE;

	while (progress == KLD_MORE &&
	    !kld_decode(&table->decoder, &table->columns, table->encoding))
		progress = kld_refill_table(table);
	return progress;
}
