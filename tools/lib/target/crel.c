/* CREL's encoder, the inverse of the loader's decoder. */
#include "unit.h"

struct encoder {
	unsigned char *bytes; /* or NULL, to measure */
	size_t size;
};

static void
emit(struct encoder *encoder, kld_word_t bits, bool more)
{
	if (encoder->bytes != NULL)
		encoder->bytes[encoder->size] =
		    (unsigned char)(bits % LEB_MORE + (more ? LEB_MORE : 0));
	encoder->size++;
}

static void
emit_unsigned(struct encoder *encoder, kld_word_t value)
{
	for (; value >= LEB_MORE; value >>= 7)
		emit(encoder, value, true);
	emit(encoder, value, false);
}

static void
emit_signed(struct encoder *encoder, kld_signed_t value)
{
	for (; !kld_fits((kld_word_t)value, KLD_RANGE_SIGNED, 7); value >>= 7)
		emit(encoder, (kld_word_t)value, true);
	emit(encoder, (kld_word_t)value, false);
}

KLD_STAGE size_t
put_uleb(unsigned char *bytes, uint32_t value)
{
	struct encoder encoder = { bytes, 0 };

	emit_unsigned(&encoder, value);
	return encoder.size;
}

/* How many low bits every offset has clear, up to what the header can say. */
static unsigned
common_shift(const struct elf_reloc *relocs, size_t count)
{
	uint64_t bits = 1U << CREL_SHIFT;

	for (size_t i = 0; i < count; i++)
		bits |= relocs[i].offset;
	return (unsigned)__builtin_ctzll(bits);
}

/* Each difference wraps. */
static void
emit_entry(struct encoder *encoder, const struct elf_reloc *last,
    const struct elf_reloc *next, unsigned shift, bool with_addend)
{
	kld_word_t step = (kld_word_t)(next->offset - last->offset) >> shift;
	kld_word_t addend = (kld_word_t)next->addend - (kld_word_t)last->addend;
	uint32_t symbol = next->symbol - last->symbol;
	uint32_t type = next->type - last->type;
	unsigned flag_bits = with_addend ? 3 : 2;
	unsigned flags = (symbol != 0 ? CREL_NEW_SYMBOL : 0) |
	    (type != 0 ? CREL_NEW_TYPE : 0) |
	    (addend != 0 && with_addend ? CREL_NEW_ADDEND : 0);
	kld_word_t high = step >> (7 - flag_bits);

	emit(encoder, step << flag_bits | flags, high != 0);
	if (high != 0)
		emit_unsigned(encoder, high);
	if (flags & CREL_NEW_SYMBOL)
		emit_signed(encoder, (int32_t)symbol);
	if (flags & CREL_NEW_TYPE)
		emit_signed(encoder, (int32_t)type);
	if (flags & CREL_NEW_ADDEND)
		emit_signed(encoder, (kld_signed_t)addend);
}

KLD_STAGE size_t
put_crel(unsigned char *bytes, const struct elf_reloc *relocs, size_t count,
    bool with_addends)
{
	static const struct elf_reloc zeros;
	struct encoder encoder = { bytes, 0 };
	unsigned shift = common_shift(relocs, count);

	emit_unsigned(&encoder,
	    (kld_word_t)count << CREL_COUNT_SHIFT |
		(with_addends ? CREL_HAS_ADDENDS : 0) | shift);
	for (size_t i = 0; i < count; i++)
		emit_entry(&encoder, i == 0 ? &zeros : &relocs[i - 1],
		    &relocs[i], shift, with_addends);
	return encoder.size;
}
