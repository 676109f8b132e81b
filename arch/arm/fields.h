/* Where ARM and Thumb instructions keep their immediates. */
#ifndef ARM_FIELDS_H
#define ARM_FIELDS_H

#include "abi.h"

enum {
	PREL31 = KLD_FIRST_CPU_FIELD, /* data that keeps its top bit */
	A_BRANCH, /* B, BL, BLX */
	A_MOV, /* MOVW, MOVT */
	A_BX,
	A_ALU, /* ADD, SUB: 8 bits, rotated */
	A_LDR,
	A_LDRS, /* LDRH, LDRD and the signed loads */
	A_LDC,

	/* Thumb, in two halfwords. */
	T_BRANCH, /* B.W, BL, BLX */
	T_COND,
	T_MOV,
	T_ADR,
	T_LDR,
	T_FUTURE, /* BF, BFL, BFCSEL */

	/* Thumb, in one. */
	T_B11,
	T_B8,
	T_CBZ,
	T_PC8,
	T_OFF5,
	T_IMM8
};

#define CPU_FIELD_SIZE(field) ((int)(field) >= T_B11 ? 2U : 4U)

#define ARM_UP		 0x00800000U /* a load adds its offset; also ADD */
#define ARM_SUB		 0x00400000U
#define THUMB_ADR_SUB	 0x00a00000U
#define ARM_IS_BLX(word) ((word) >> 25 == 0x7d)

/* The first of Thumb's halfwords becomes the upper one. */
KLD_INLINE uint32_t
arm_halves(const struct kld_howto *howto, uint32_t word)
{
	if (KLD_BIG_ENDIAN || howto->field < T_BRANCH || howto->size == 2)
		return word;
	return word << 16 | word >> 16;
}

KLD_INLINE uint32_t
arm_fetch(const struct kld_howto *howto, const unsigned char *bytes)
{
	return arm_halves(howto, kld_get(bytes, howto->size));
}

KLD_INLINE void
arm_store(const struct kld_howto *howto, unsigned char *bytes, uint32_t word)
{
	kld_put(bytes, howto->size, arm_halves(howto, word));
}

/* Where the leading group begins: the 8 bits that one ADD or SUB can hold. */
static inline unsigned
arm_group_shift(uint32_t magnitude)
{
	unsigned shift = 0;

	while (magnitude >> shift > 0xff)
		shift += 2;
	return shift;
}

KLD_INLINE uint32_t
arm_signed(bool negative, uint32_t magnitude)
{
	return negative ? -magnitude : magnitude;
}

/* Thumb-2 scatters 12 bits as i:imm3:imm8. */
#define THUMB_GATHER12(word) \
	(((word) >> 15 & 0x800) | ((word) >> 4 & 0x700) | ((word) % 0x100))
#define THUMB_SCATTER12(value)                                    \
	(((value) << 15 & 0x04000000) | ((value) << 4 & 0x7000) | \
	    ((value) % 0x100))

/* Only hand-written assembly leaves these fields to the linker. */
KLD_INLINE uint32_t
arm_decode_rare(unsigned field, uint32_t word)
{
	uint32_t rotation = word >> 7 & 0x1e;

	switch (field) {
	case A_ALU:
		return arm_signed(word & ARM_SUB,
		    (word & 0xff) >> rotation |
			(word & 0xff) << (-rotation & 31));
	case A_LDR:
	case T_LDR:
		return arm_signed(!(word & ARM_UP), word & 0xfff);
	case A_LDRS:
		return arm_signed(!(word & ARM_UP),
		    (word >> 4 & 0xf0) | (word & 0xf));
	case A_LDC:
		return arm_signed(!(word & ARM_UP), (word & 0xff) << 2);
	case T_ADR:
		return arm_signed(word & THUMB_ADR_SUB, THUMB_GATHER12(word));
	case T_B8:
		return kld_sign_extend(word << 1, 9);
	/* These two are unsigned, but the bias of -4 is stored wrapped. */
	case T_CBZ:
		return ((((word >> 3 & 0x40) | (word >> 2 & 0x3e)) + 4) &
			   0x7f) -
		    4;
	case T_PC8:
		return (((word << 2) + 4) & 0x3ff) - 4;
	case T_OFF5:
		return word >> 4 & 0x7c;
	default:
		return 0;
	}
}

KLD_INLINE uint32_t
arm_decode(unsigned field, uint32_t word)
{
	uint32_t sign = word >> 26 & 1;

	if (ARM_HAS_ARM_STATE && field == A_BRANCH)
		return kld_sign_extend(word << 2, 26) |
		    (ARM_IS_BLX(word) ? word >> 23 & 2 : 0);
	if (ARM_HAS_ARM_STATE && field == A_MOV)
		return kld_sign_extend((word >> 4 & 0xf000) | (word & 0xfff),
		    16);
	if (ARM_HAS_BYTE_MOVES && field == T_IMM8)
		return word & 0xff;
	switch (field) {
	case PREL31:
		return kld_sign_extend(word, 31);
	case T_BRANCH:
		/* J1 and J2 are set where their bits equal the sign. */
		word ^= sign ? 0 : 0x2800;
		return kld_sign_extend(sign << 24 | (word << 10 & 0x800000) |
			(word << 11 & 0x400000) | (word >> 4 & 0x3ff000) |
			(word << 1 & 0xffe),
		    25);
	case T_COND:
		return kld_sign_extend(sign << 20 | (word << 8 & 0x80000) |
			(word << 5 & 0x40000) | (word >> 4 & 0x3f000) |
			(word << 1 & 0xffe),
		    21);
	case T_MOV:
		return kld_sign_extend((word >> 4 & 0xf000) |
			THUMB_GATHER12(word),
		    16);
	case T_B11:
		return kld_sign_extend(word << 1, 12);
	default:
		return KLD_CONFIG_RARE ? arm_decode_rare(field, word) : 0;
	}
}

/* For the fields that keep the sign apart. */
KLD_INLINE uint32_t
arm_encode_offset(unsigned field, uint32_t word, bool negative, uint32_t size)
{
	uint32_t up = negative ? 0 : ARM_UP;
	unsigned shift;

	switch (field) {
	case A_ALU:
		shift = arm_group_shift(size);
		return kld_insert(word, 0x00e00fff,
		    (negative ? ARM_SUB : ARM_UP) | (-shift & 31) << 7 |
			size >> shift);
	case A_LDRS:
		return kld_insert(word, ARM_UP | 0xf0f,
		    up | (size << 4 & 0xf00) | (size & 0xf));
	case A_LDC:
		return kld_insert(word, ARM_UP | 0xff, up | (size >> 2 & 0xff));
	case T_ADR:
		return kld_insert(word, THUMB_ADR_SUB | THUMB_SCATTER12(~0U),
		    (negative ? THUMB_ADR_SUB : 0) | THUMB_SCATTER12(size));
	default:
		return kld_insert(word, ARM_UP | 0xfff, up | (size & 0xfff));
	}
}

KLD_INLINE uint32_t
arm_encode_rare(unsigned field, uint32_t word, uint32_t value)
{
	switch (field) {
	case A_BX:
		return word;
	case T_B8:
		return kld_insert(word, 0xff, value >> 1);
	case T_CBZ:
		return kld_insert(word, 0x2f8,
		    (value << 3 & 0x200) | (value << 2 & 0xf8));
	case T_PC8:
		return kld_insert(word, 0xff, value >> 2);
	case T_OFF5:
		return kld_insert(word, 0x7c0, value << 4);
	default:
		return arm_encode_offset(field, word, kld_is_negative(value),
		    kld_magnitude(value));
	}
}

KLD_INLINE uint32_t
arm_encode(unsigned field, uint32_t word, uint32_t value)
{
	if (ARM_HAS_ARM_STATE && field == A_BRANCH) {
		if (ARM_IS_BLX(word))
			word = kld_insert(word, 0x01000000, value << 23);
		return kld_insert(word, 0x00ffffff, value >> 2);
	}
	if (ARM_HAS_ARM_STATE && field == A_MOV)
		return kld_insert(word, 0x000f0fff,
		    (value << 4 & 0xf0000) | (value & 0xfff));
	if (ARM_HAS_BYTE_MOVES && field == T_IMM8)
		return kld_insert(word, 0xff, value);
	switch (field) {
	case PREL31:
		return kld_insert(word, 0x7fffffff, value);
	case T_BRANCH:
		value ^= value & 0x1000000 ? 0 : 0xc00000;
		return kld_insert(word, 0x07ff2fff,
		    (value << 2 & 0x04000000) | (value >> 10 & 0x2000) |
			(value >> 11 & 0x800) | (value << 4 & 0x03ff0000) |
			(value >> 1 & 0x7ff));
	case T_COND:
		return kld_insert(word, 0x043f2fff,
		    (value << 6 & 0x04000000) | (value >> 8 & 0x800) |
			(value >> 5 & 0x2000) | (value << 4 & 0x003f0000) |
			(value >> 1 & 0x7ff));
	case T_MOV:
		return kld_insert(word, 0xf0000 | THUMB_SCATTER12(~0U),
		    (value << 4 & 0xf0000) | THUMB_SCATTER12(value));
	case T_B11:
		return kld_insert(word, 0x7ff, value >> 1);
	default:
		return KLD_CONFIG_RARE ? arm_encode_rare(field, word, value) :
					 word;
	}
}

/* A branch future keeps bit 1 apart, and all from bit 12 in its first half. */
KLD_INLINE uint32_t
arm_decode_future(uint32_t word, unsigned bits)
{
	return kld_sign_extend((word >> 16 << 12) | (word << 1 & 0xffc) |
		(word >> 10 & 2),
	    bits);
}

KLD_INLINE uint32_t
arm_encode_future(uint32_t word, unsigned bits, uint32_t value)
{
	return kld_insert(word, kld_low_bits(~0U, bits - 12) << 16 | 0xffe,
	    (value >> 12 << 16) | (value >> 1 & 0x7fe) | (value << 10 & 0x800));
}

KLD_INLINE bool
arm_is_future(const struct kld_howto *howto)
{
	return KLD_CONFIG_RARE && howto->field == T_FUTURE;
}

KLD_INLINE kld_word_t
cpu_get(const struct kld_howto *howto, const unsigned char *bytes)
{
	if (arm_is_future(howto))
		return arm_decode_future(arm_fetch(howto, bytes), howto->bits);
	return arm_decode(howto->field, arm_fetch(howto, bytes));
}

KLD_INLINE void
cpu_put(const struct kld_howto *howto, unsigned char *bytes, kld_word_t value)
{
	uint32_t word = arm_fetch(howto, bytes);

	arm_store(howto, bytes,
	    arm_is_future(howto) ? arm_encode_future(word, howto->bits, value) :
				   arm_encode(howto->field, word, value));
}

#endif
