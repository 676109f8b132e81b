/* The CREL encoder. The loader's decode.h is its inverse. */
#include "draft.h"

enum { NEW_SYMBOL = 1, NEW_TYPE = 2, NEW_ADDEND = 4, HAS_ADDENDS = 4 };

#define COUNT_SHIFT 3
#define MAX_SHIFT   3

struct encoder {
	unsigned char *bytes; /* or NULL, to measure */
	size_t size;
};

static void
emit(struct encoder *encoder, uint64_t bits, bool more)
{
	if (encoder->bytes != NULL)
		encoder->bytes[encoder->size] =
		    (unsigned char)(bits % LEB_MORE + (more ? LEB_MORE : 0));
	encoder->size++;
}

static void
emit_unsigned(struct encoder *encoder, uint64_t value)
{
	for (; value >= LEB_MORE; value >>= 7)
		emit(encoder, value, true);
	emit(encoder, value, false);
}

static void
emit_signed(struct encoder *encoder, int64_t value)
{
	for (; value < -64 || value >= 64; value >>= 7)
		emit(encoder, (uint64_t)value, true);
	emit(encoder, (uint64_t)value, false);
}

size_t
put_uleb(unsigned char *bytes, uint64_t value)
{
	struct encoder encoder = { bytes, 0 };

	emit_unsigned(&encoder, value);
	return encoder.size;
}

/* How many low bits every offset has clear. */
static unsigned
common_shift(const struct part *table)
{
	uint64_t bits = 1U << MAX_SHIFT;

	for (size_t i = 0; i < table->reloc_count; i++)
		bits |= table->relocs[i].offset;
	return (unsigned)__builtin_ctzll(bits);
}

size_t
put_crel(unsigned char *bytes, const struct part *table, unsigned word_size)
{
	struct encoder encoder = { bytes, 0 };
	unsigned shift = common_shift(table), spare = 64 - 8 * word_size;
	unsigned flag_bits = table->implicit ? 2 : 3;
	struct elf_reloc last = { 0 };

	emit_unsigned(&encoder,
	    table->reloc_count << COUNT_SHIFT |
		(table->implicit ? 0 : HAS_ADDENDS) | shift);
	for (size_t i = 0; i < table->reloc_count; last = table->relocs[i++]) {
		const struct elf_reloc *next = &table->relocs[i];
		/* Differences wrap at the width of a word. */
		uint64_t step = (next->offset - last.offset) << spare;
		uint64_t change = (uint64_t)next->addend -
		    (uint64_t)last.addend;
		unsigned flags = (next->symbol != last.symbol ? NEW_SYMBOL :
								0U) |
		    (next->type != last.type ? NEW_TYPE : 0U) |
		    (change != 0 && !table->implicit ? NEW_ADDEND : 0U);
		uint64_t high;

		step >>= spare + shift;
		high = step >> (7 - flag_bits);
		emit(&encoder, step << flag_bits | flags, high != 0);
		if (high != 0)
			emit_unsigned(&encoder, high);
		if (flags & NEW_SYMBOL)
			emit_signed(&encoder,
			    (int32_t)(next->symbol - last.symbol));
		if (flags & NEW_TYPE)
			emit_signed(&encoder,
			    (int32_t)(next->type - last.type));
		if (flags & NEW_ADDEND)
			emit_signed(&encoder,
			    (int64_t)(change << spare) >> spare);
	}
	return encoder.size;
}
