/* The three encodings of a relocation table, each read as a stream. */
#ifndef KOBJ_DECODE_H
#define KOBJ_DECODE_H

#include "records.h"

#define KLD_LONGEST_LEB	 10U
#define KLD_LONGEST_CREL (1 + 4 * KLD_LONGEST_LEB)

/* In CREL's header, and in the first byte of an entry. */
#define CREL_SHIFT	 0x3U
#define CREL_HAS_ADDENDS 0x4U
#define CREL_COUNT_SHIFT 3
#define CREL_NEW_SYMBOL	 0x1U
#define CREL_NEW_TYPE	 0x2U
#define CREL_NEW_ADDEND	 0x4U
#define LEB_MORE	 0x80U

/* It starts as zeros, and is fed a table in one or more parts. */
struct kld_decoder {
	const unsigned char *next, *end;
	const unsigned char
	    *stop; /* an entry that begins before it is all here */
	struct kld_reloc reloc; /* the latest */
	enum kld_addend_source addends;

	/* For CREL. */
	kld_word_t entries_left;
	unsigned offset_shift;
	bool malformed;
};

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
#ifndef __OPTIMIZE_SIZE__
#pragma GCC unroll 10
#endif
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

static inline void
kld_decode_crel_header(struct kld_decoder *decoder)
{
	kld_word_t header = kld_next_leb(decoder, false);

	decoder->entries_left = header >> CREL_COUNT_SHIFT;
	decoder->offset_shift = header & CREL_SHIFT;
	if (header & CREL_HAS_ADDENDS)
		decoder->addends = KLD_IN_CREL;
}

/* A part is not empty, and begins where decoding of the last one stopped. */
KLD_INLINE void
kld_feed(struct kld_decoder *decoder, uint32_t type, const unsigned char *bytes,
    size_t size, bool last)
{
	size_t longest = kld_record_size(type);
	bool first = decoder->next == NULL;

	if (type == SHT_CREL)
		longest = last ? 1 : KLD_LONGEST_CREL;
	decoder->next = bytes;
	decoder->end = bytes + size;
	decoder->stop = size < longest ? bytes : decoder->end - (longest - 1);
	if (type == SHT_RELA)
		decoder->addends = KLD_IN_RELA;
	else if (type == SHT_CREL && first)
		kld_decode_crel_header(decoder);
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
kld_decode_record(struct kld_decoder *decoder, uint32_t type, const void *bytes)
{
	const struct kld_rela_record *record = bytes;

	decoder->reloc.offset = KLD_GET(record->offset);
	if (KLD_WORD_BITS == 64) {
		/* Two loads are cheaper than one and a split. */
		decoder->reloc.symbol = (uint32_t)kld_get(record->info +
			(KLD_BIG_ENDIAN ? 0 : KLD_WORD / 2),
		    4);
		decoder->reloc.type = (uint32_t)kld_get(record->info +
			(KLD_BIG_ENDIAN ? KLD_WORD / 2 : 0),
		    4);
	} else {
		uint32_t info = KLD_GET32(record->info);

		decoder->reloc.symbol = info / 256;
		decoder->reloc.type = info % 256;
	}
	if (type == SHT_RELA)
		decoder->reloc.addend = KLD_GET(record->addend);
}

/* Step to the next entry, if this part has one that is well formed. */
KLD_INLINE bool
kld_decode(struct kld_decoder *decoder, uint32_t type)
{
	if (decoder->next >= decoder->stop)
		return false;
	if (type == SHT_CREL)
		return kld_decode_crel(decoder);
	decoder->next += kld_record_size(type);
	kld_decode_record(decoder, type, decoder->next - kld_record_size(type));
	return true;
}

/* Whether the last part ended with its last entry, and that was all. */
KLD_INLINE bool
kld_table_is_whole(const struct kld_decoder *decoder)
{
	return !decoder->malformed && decoder->next == decoder->end &&
	    decoder->entries_left == 0;
}

#endif
