/* Where PA-RISC's instructions keep the pieces of their fields. */
#ifndef HPPA_FIELDS_H
#define HPPA_FIELDS_H

#include "../../sys/kobj/howto.h"

enum {
	WORD = KLD_FIRST_CPU_FIELD,
	LEFT,
	BASED, /* a left part that ADDIL adds to a register */
	RIGHT,
	FULL, /* the same 14 bits, with a whole value */
	RIGHT_17,
	BRANCH /* of 12, 17 or 22 bits */
};

#define CPU_FIELD_SIZE(field) 4U

/*
 * PA-RISC 2.0's wider loads and stores use the low bits of an offset as flags.
 */
KLD_INLINE uint32_t
hppa_spare_bits(const struct kld_howto *howto, uint32_t code)
{
	const unsigned opcode = code >> 26, store = 0x08;

	if (howto->field != RIGHT && howto->field != FULL)
		return 0;
	if ((opcode & ~store) == 0x14)
		return 7;
	return (opcode & ~store) >> 1 == 0x16 >> 1 ? 3 : 0;
}

/* This copies so many bits from the value to the code or, to read, back. */
#define PIECE(bits, in_value, in_code)                                        \
	(result |=                                                            \
	    (source >> (reading ? (in_code) : (in_value)) & ~(~0U << (bits))) \
		<< (reading ? (in_value) : (in_code)))

KLD_INLINE uint32_t
hppa_shuffle(const struct kld_howto *howto, uint32_t source, bool reading)
{
	uint32_t result = 0;

	if (howto->field == WORD)
		return source;
	PIECE(1, howto->bits - 1, 0);
	if (howto->field == LEFT || howto->field == BASED) {
		PIECE(2, 11, 12);
		PIECE(5, 13, 16);
		PIECE(2, 18, 14);
		PIECE(11, 20, 1);
	} else if (howto->field == RIGHT || howto->field == FULL) {
		PIECE(13, 0, 1);
	} else {
		PIECE(10, 2, 3);
		PIECE(1, 12, 2);
		/* A wider branch has five bits more, or ten. */
		PIECE(howto->bits - 14, 13, 16);
	}
	return result;
}
#undef PIECE

KLD_INLINE kld_word_t
cpu_get(const struct kld_howto *howto, const unsigned char *bytes)
{
	uint32_t code = kld_get(bytes, 4);

	return kld_sign_extend(hppa_shuffle(howto, code, true), howto->bits) &
	    ~hppa_spare_bits(howto, code);
}

KLD_INLINE void
cpu_put(const struct kld_howto *howto, unsigned char *bytes, kld_word_t value)
{
	uint32_t code = kld_get(bytes, 4);
	uint32_t mask = hppa_shuffle(howto, ~hppa_spare_bits(howto, code),
	    false);

	kld_put(bytes, 4,
	    kld_insert(code, mask, hppa_shuffle(howto, value, false)));
}

#endif
