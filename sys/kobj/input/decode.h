/* The encodings of a relocation table, each read as a stream. */
#ifndef KOBJ_INPUT_DECODE_H
#define KOBJ_INPUT_DECODE_H

#include "../formula/apply.h"
#include "input.h"

#define KLD_LONGEST_LEB	 10U
#define KLD_LONGEST_CREL (1 + 4 * KLD_LONGEST_LEB)

/* These are in CREL's header, and in the first byte of an entry. */
#define CREL_SHIFT	 0x3U
#define CREL_HAS_ADDENDS 0x4U
#define CREL_COUNT_SHIFT 3
#define CREL_NEW_SYMBOL	 0x1U
#define CREL_NEW_TYPE	 0x2U
#define CREL_NEW_ADDEND	 0x4U
#define LEB_MORE	 0x80U

/* How the entries of a prelinked table are cut up. */
struct kld_columns {
	kld_word_t masks[KLD_COLUMNS];
	kld_word_t addend_sign;
	uint32_t first_type;
	unsigned char starts[KLD_COLUMNS + 1];
};

/* What changes from one entry to the next. */
struct kld_decoder {
	const unsigned char *next, *end;
	const unsigned char *stop; /* an entry that begins before it is whole */
	struct kld_reloc reloc; /* the latest */
	enum kld_addend_source addends;

	/* These are for CREL. */
	kld_word_t entries_left;
	unsigned offset_shift;
	bool malformed;
};

/* A table of relocations, and how far it has been read. */
struct kld_table_reader {
	const struct kld_input *input;
	const struct kld_section *section; /* that holds it */
	uint32_t encoding; /* the type of that section */
	uint32_t target; /* the section that it relocates */
	size_t offset, end; /* of what has not been shown yet, in the file */
	size_t entry_size; /* or the most that an entry can have */
	struct kld_decoder decoder;
	struct kld_columns columns;
};

/* What came of the wish for more of a table. */
enum kld_progress { KLD_MORE, KLD_FINISHED, KLD_FAILED };

/* tables.c. A table can be opened if the section that it relocates exists. */
KLD_STAGE bool kld_open_table(struct kld_table_reader *,
    const struct kld_input *, const struct kld_section *);
/* Read the header at an offset of the prelinking section, and step past all. */
KLD_STAGE bool kld_find_prelinked_table(struct kld_prelink_table *,
    const struct kld_input *, size_t *offset);
/* Open the table that has this header, and ends at that offset. */
KLD_STAGE bool kld_open_prelinked_table(struct kld_table_reader *,
    const struct kld_input *, const struct kld_prelink_table *, size_t end);
/* Show the decoder more, once kld_decode() has said that it has none. */
KLD_STAGE enum kld_progress kld_refill_table(struct kld_table_reader *);
/* The same as kld_decode(), with no code of its own for an encoding. */
KLD_STAGE bool kld_next_entry(struct kld_table_reader *);
/* Do both, one entry at a time. */
KLD_STAGE enum kld_progress kld_next_reloc(struct kld_table_reader *);

/* Where a prelinked module's tables end in their section. */
KLD_ALWAYS_INLINE size_t
kld_end_of_tables(const struct kld_input *input)
{
	return input->sections[input->prelink].size - KLD_PRELINK_PADDING;
}

KLD_INLINE bool
kld_check_target(const struct kld_input *input, const struct kld_section *table)
{
	return KLD_LIKELY(
		   table->info != 0 && table->info < input->section_count) ||
	    KLD_MALFORMED(input->context,
		"%s relocates a section that does not exist",
		input->section_names + table->name);
}

/* A table of a type that we do not know shows by how it is linked. */
KLD_INLINE bool
kld_holds_relocations(const struct kld_input *input,
    const struct kld_section *section)
{
	if (KLD_CONFIG_FAST && section->type == SHT_PROGBITS &&
	    section->link == 0)
		return false;
	return ELF_IS_RELOC_TABLE(section->type) || section->type == SHT_RELR ||
	    (section->link == input->symbol_table && section->link != 0 &&
		section->info != 0 && section->type != SHT_GROUP);
}

KLD_INLINE unsigned
kld_next_byte(struct kld_decoder *decoder)
{
	if (KLD_LIKELY(decoder->next != decoder->end))
		return *decoder->next++;
	decoder->malformed = true;
	return 0;
}

/* Bits beyond a word are dropped, as CREL's sums wrap. */
KLD_INLINE kld_word_t
kld_next_leb(struct kld_decoder *decoder, bool is_signed)
{
	kld_word_t value = 0;

	/* Unrolled, every shift is a constant. */
	KLD_UNROLL_WHOLLY
	for (unsigned bits = 7; bits <= 7 * KLD_LONGEST_LEB; bits += 7) {
		unsigned byte = kld_next_byte(decoder);

		if (bits - 7 < KLD_WORD_BITS)
			value |= (kld_word_t)(byte & ~LEB_MORE) << (bits - 7);
		if (byte & LEB_MORE)
			continue;
		return is_signed && bits < KLD_WORD_BITS ?
		    kld_sign_extend(value, bits) :
		    value;
	}
	decoder->malformed = true;
	return 0;
}

KLD_INLINE bool
kld_decode_crel(struct kld_decoder *decoder)
{
	struct kld_reloc *reloc = &decoder->reloc;
	unsigned flag_bits = decoder->addends == KLD_IN_CREL ? 3 : 2;
	unsigned first = *decoder->next++;
	kld_word_t step = (first & ~LEB_MORE) >> flag_bits;

	if (first & LEB_MORE)
		step |= kld_next_leb(decoder, false) << (7 - flag_bits);
	reloc->offset += step << decoder->offset_shift;
	if (first & CREL_NEW_SYMBOL)
		reloc->symbol += (uint32_t)kld_next_leb(decoder, true);
	if (first & CREL_NEW_TYPE)
		reloc->type += (uint32_t)kld_next_leb(decoder, true);
	if (decoder->addends == KLD_IN_CREL && (first & CREL_NEW_ADDEND))
		reloc->addend += kld_next_leb(decoder, true);
	decoder->entries_left--;
	return !decoder->malformed;
}

KLD_INLINE void
kld_decode_record(struct kld_reloc *reloc, uint32_t encoding, const void *bytes)
{
	const struct kld_rela_record *record = bytes;

	reloc->offset = KLD_GET(record->offset);
	if (CPU_SPLITS_INFO) {
		cpu_split_info(record->info, reloc);
	} else if (KLD_WORD_BITS == 64) {
		/* Two loads are cheaper than one and a split. */
		reloc->symbol = (uint32_t)kld_get(record->info +
			(KLD_BIG_ENDIAN ? 0 : KLD_WORD / 2),
		    4);
		reloc->type = (uint32_t)kld_get(record->info +
			(KLD_BIG_ENDIAN ? KLD_WORD / 2 : 0),
		    4);
	} else {
		reloc->symbol = KLD_GET32(record->info) / 256;
		reloc->type = KLD_GET32(record->info) % 256;
	}
	if (encoding == SHT_RELA)
		reloc->addend = KLD_GET(record->addend);
}

/* A whole word is read, and cut to the column's width, to spare a branch. */
KLD_INLINE kld_word_t
kld_column(const struct kld_columns *columns, const unsigned char *entry,
    enum kld_column column)
{
	const unsigned char *bytes = entry +
	    (column == KLD_COLUMN_STEP ? 0 : columns->starts[column]);

	if (KLD_WORD == 8 && column == KLD_COLUMN_ADDEND)
		return (kld_word_t)KLD_LOAD(64, bytes, false) &
		    columns->masks[column];
	return KLD_LOAD(32, bytes, false) & (uint32_t)columns->masks[column];
}

KLD_INLINE void
kld_decode_columns(struct kld_reloc *reloc, const struct kld_columns *columns,
    const unsigned char *entry)
{
	reloc->offset += kld_column(columns, entry, KLD_COLUMN_STEP);
	reloc->type = columns->first_type +
	    (uint32_t)kld_column(columns, entry, KLD_COLUMN_TYPE);
	reloc->symbol = (uint32_t)kld_column(columns, entry, KLD_COLUMN_SYMBOL);
	if (CPU_COMBINES)
		reloc->subtrahend = (uint32_t)kld_column(columns, entry,
		    KLD_COLUMN_SUBTRAHEND);
	reloc->addend = (kld_column(columns, entry, KLD_COLUMN_ADDEND) ^
			    columns->addend_sign) -
	    columns->addend_sign;
}

/* Step to the next entry, if the decoder has been shown one that is sound. */
KLD_INLINE bool
kld_decode(struct kld_decoder *decoder, const struct kld_columns *columns,
    uint32_t encoding)
{
	const unsigned char *entry = decoder->next;

	if (entry >= decoder->stop)
		return false;
	if (KLD_CONFIG_RARE && encoding == SHT_CREL)
		return kld_decode_crel(decoder);
	if (!KLD_CONFIG_PLAIN ||
	    (KLD_CONFIG_PRELINKED && encoding == SHT_KOBJ_PRELINK)) {
		decoder->next += columns->starts[KLD_COLUMNS];
		kld_decode_columns(&decoder->reloc, columns, entry);
	} else {
		decoder->next += kld_record_size(encoding);
		kld_decode_record(&decoder->reloc, encoding, entry);
	}
	return true;
}

#endif
