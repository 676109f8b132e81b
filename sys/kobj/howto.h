/* How a CPU's handler describes its relocation types and its stubs. */
#ifndef KOBJ_HOWTO_H
#define KOBJ_HOWTO_H

#include "word.h"

/* A formula is an operand less an origin. */
enum kld_operand {
	KLD_OPERAND_S, /* S + A */
	KLD_OPERAND_ST, /* (S + A) | T, where T marks the instruction set */
	KLD_OPERAND_GOT, /* GOT + A */
	KLD_OPERAND_SLOT, /* GOT(S) + A */
	KLD_OPERAND_SLOT_A /* GOT(S + A) */
};

enum kld_origin {
	KLD_ORIGIN_ZERO,
	KLD_ORIGIN_GOT,
	KLD_ORIGIN_GOT_PAGE,
	KLD_ORIGIN_P,
	KLD_ORIGIN_P_WORD, /* rounded down to 4 bytes */
	KLD_ORIGIN_P_PAGE, /* to 4096 */
	KLD_ORIGIN_P_END /* the end of the field */
};

/* Plain data. A handler numbers its instruction fields after these. */
enum { NO_FIELD, DATA8, DATA16, DATA32, DATA64, KLD_FIRST_CPU_FIELD };

/* How the value must fit in a number of bits. */
enum kld_range {
	KLD_RANGE_LOW, /* it need not: only those bits are used */
	KLD_RANGE_SIGNED,
	KLD_RANGE_UNSIGNED,
	KLD_RANGE_EITHER,
	KLD_RANGE_MAGNITUDE /* without its sign */
};

enum kld_use {
	KLD_USE_PLAIN,
	KLD_USE_JUMP, /* a branch that must reach by itself */
	KLD_USE_CALL, /* a branch that may go through a stub */
	KLD_USE_PLT /* data that may name a stub in the symbol's stead */
};

struct kld_howto {
	const char *name; /* without CPU_TYPE_PREFIX */
	unsigned char operand, origin;
	unsigned char field, size;
	unsigned char range, bits;
	unsigned char shift; /* right, before the value is stored */
	unsigned char align; /* so many low bits must be zero */
	unsigned char use;
};

/*
 * A handler's types.h has a row for each type. A MAIN row gets code of its
 * own in the walker; a RARE one is only looked up. This makes a row's howto.
 */
/* clang-format off */
#define KLD_HOWTO(name, operand, origin, field, range, bits, shift, align, use)\
	{ name, KLD_OPERAND_##operand, KLD_ORIGIN_##origin, field,	\
	    KLD_FIELD_SIZE((int)(field)), KLD_RANGE_##range, bits, shift, \
	    align, KLD_USE_##use }
#define KLD_FIELD_SIZE(field)						\
	((field) < KLD_FIRST_CPU_FIELD ?				\
	    (1U << (field) % KLD_FIRST_CPU_FIELD) / 2 : CPU_FIELD_SIZE(field))
/* clang-format on */

/* One relocation, with its symbol resolved and its field within bounds. */
struct kld_fixup {
	unsigned char *bytes;
	kld_word_t place, symbol, addend, got;
	unsigned features;
	bool function;
};

/* After any but the first, nothing has been written. */
enum kld_verdict {
	KLD_APPLIED,
	KLD_OUT_OF_RANGE,
	KLD_MISALIGNED,
	KLD_WRONG_MODE, /* the branch cannot switch instruction set */
	KLD_FOREIGN_MODE, /* the CPU lacks the branch's own */
	KLD_NEEDS_DETOUR /* the instruction must run at another address */
};

/* A stub that is about to be written. */
struct kld_stub {
	unsigned char *bytes;
	kld_word_t address, destination;
	unsigned features;
};

/* A stub that binds its symbol on first use by calling binder(object, key). */
struct kld_lazy_stub {
	unsigned char *bytes;
	kld_word_t address, slot;
	kld_word_t binder, object, key;
};

/* One destination has one stub of each name. Sizes are whole words. */
struct kld_stub_kind {
	const char *name;
	unsigned size;
	void (*write)(const struct kld_stub *);
};

/* From 1 bit to all. A mask made as (1 << n) - 1 crashes one port of gcc 12. */
KLD_INLINE kld_word_t
kld_low_bits(kld_word_t value, unsigned bits)
{
	return value & (~(kld_word_t)0 >> (KLD_WORD_BITS - bits));
}

KLD_INLINE kld_word_t
kld_sign_extend(kld_word_t value, unsigned bits)
{
	unsigned spare = KLD_WORD_BITS - bits;

	return (kld_word_t)((kld_signed_t)(value << spare) >> spare);
}

KLD_INLINE bool
kld_is_negative(kld_word_t value)
{
	return value >> (KLD_WORD_BITS - 1);
}

KLD_INLINE kld_word_t
kld_magnitude(kld_word_t value)
{
	return kld_is_negative(value) ? -value : value;
}

/* The bits of a value that are out of range or, if it must be aligned, low. */
KLD_INLINE kld_word_t
kld_misfit(kld_word_t value, unsigned range, unsigned bits, unsigned align)
{
	kld_word_t low = ~(~(kld_word_t)0 << align);
	kld_word_t sign = ~(kld_word_t)0 << (bits - 1); /* and all above it */

	if (range == KLD_RANGE_LOW)
		return value & low;
	if (range == KLD_RANGE_MAGNITUDE)
		value = kld_magnitude(value);
	else if (range == KLD_RANGE_SIGNED ||
	    (range == KLD_RANGE_EITHER && kld_is_negative(value)))
		value -= sign;
	return value & (sign << 1 | low);
}

KLD_INLINE bool
kld_fits(kld_word_t value, unsigned range, unsigned bits)
{
	return kld_misfit(value, range, bits, 0) == 0;
}

/* Alignment is the first complaint, because no stub can mend it. */
KLD_INLINE enum kld_verdict
kld_check(const struct kld_howto *howto, kld_word_t value)
{
	if (KLD_LIKELY(
		!kld_misfit(value, howto->range, howto->bits, howto->align)))
		return KLD_APPLIED;
	if (kld_misfit(value, KLD_RANGE_LOW, howto->bits, howto->align))
		return KLD_MISALIGNED;
	return KLD_OUT_OF_RANGE;
}

/* The part of a checked value that goes in the field. */
KLD_INLINE kld_word_t
kld_immediate(const struct kld_howto *howto, kld_word_t value)
{
	if (howto->range == KLD_RANGE_LOW)
		value = kld_low_bits(value, howto->bits);
	return value >> howto->shift;
}

/* An instruction with the bits under a mask replaced. */
KLD_INLINE uint32_t
kld_insert(uint32_t instruction, uint32_t mask, kld_word_t bits)
{
	return (instruction & ~mask) | ((uint32_t)bits & mask);
}

#endif
