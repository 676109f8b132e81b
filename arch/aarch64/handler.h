/*
 * AArch64. Instructions are 32 bits, little-endian whatever the order of
 * data, and count from their own address. An address is built from a 4 KiB
 * page (ADRP, 4 GiB either way) and 12 low bits, or from 16-bit pieces. B and
 * BL reach 128 MiB; beyond that they go through a veneer, which may use x16.
 */
#ifndef AARCH64_HANDLER_H
#define AARCH64_HANDLER_H

#define KLD_WORD_BITS	64
#define CPU_NAME	"AArch64"
#define CPU_MACHINE	183
#define CPU_TYPE_PREFIX "R_AARCH64_"

#include <kobj/features.h>

#include "../../sys/kobj/howto.h"

enum {
	IMM26 = KLD_FIRST_CPU_FIELD, /* B, BL */
	IMM19, /* B.cond, CBZ, LDR (literal) */
	IMM14, /* TBZ */
	IMM12, /* ADD, and loads and stores, which scale it */
	ADR,
	ADRP,
	MOVK, /* or MOVZ */
	MOVNZ /* becomes MOVN or MOVZ by the sign */
};

#define CPU_FIELD_SIZE(field) 4U
#define CPU_ABSENT_IS_PLACE   1

#define CPU_STUB_SIZE	    16U
#define cpu_reach(features) (1UL << 27)

/* PLT32's stub leads to the symbol, and its addend counts from the stub. */
#define A64_PLT32	       314
#define CPU_PARTS_ADDEND(type) ((type) == A64_PLT32)

#define A64_IS_ADRP 0x80000000U
#define A64_IS_MOVZ 0x40000000U
#define A64_IS_MOVK 0x20000000U

#define A64_FETCH(bytes)	      KLD_LOAD(32, bytes, false)
#define A64_STORE(bytes, instruction) KLD_STORE(32, bytes, instruction, false)

/*
 * Under REL, ADRP and the moves hold their addend unshifted, so that all the
 * instructions which build one address can hold the same addend.
 */
KLD_INLINE kld_word_t
cpu_get(const struct kld_howto *howto, const unsigned char *bytes)
{
	uint32_t word = A64_FETCH(bytes);

	switch (howto->field) {
	case IMM26:
		return kld_sign_extend(word, 26) << 2;
	case IMM19:
		return kld_sign_extend(word >> 5, 19) << 2;
	case IMM14:
		return kld_sign_extend(word >> 5, 14) << 2;
	case IMM12:
		return kld_sign_extend(word >> 10, 12) << howto->align;
	case ADR:
	case ADRP:
		return kld_sign_extend(word >> 5, 19) << 2 | (word >> 29 & 3);
	default:
		return kld_sign_extend(word >> 5, 16);
	}
}

KLD_INLINE uint32_t
a64_encode(const struct kld_howto *howto, uint32_t word, kld_word_t value)
{
	switch (howto->field) {
	case IMM26:
		return kld_insert(word, 0x03ffffff, value >> 2);
	case IMM19:
		return kld_insert(word, 0x00ffffe0, value << 3);
	case IMM14:
		return kld_insert(word, 0x0007ffe0, value << 3);
	case IMM12:
		return kld_insert(word, 0x003ffc00,
		    value >> howto->align << 10);
	case ADR:
	case ADRP:
		return kld_insert(word, 0x60ffffe0,
		    value << 29 | (value << 3 & 0x00ffffe0));
	default:
		return kld_insert(word, 0x001fffe0, value << 5);
	}
}

KLD_INLINE void
cpu_put(const struct kld_howto *howto, unsigned char *bytes, kld_word_t value)
{
	A64_STORE(bytes, a64_encode(howto, A64_FETCH(bytes), value));
}

/* Erratum 843419 needs an ADRP in the last two words of a page. */
KLD_INLINE bool
cpu_may_detour(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	if (KLD_LIKELY(!(fixup->features & KLD_AARCH64_ERRATUM_843419)))
		return false;
	return howto->field == ADRP && (fixup->place & 0xff8) == 0xff8;
}

KLD_INLINE enum kld_verdict
cpu_apply(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	enum kld_verdict verdict = kld_check(howto, value);
	uint32_t word = A64_FETCH(fixup->bytes);

	if (verdict != KLD_APPLIED)
		return verdict;
	/* A MOVK stays one: it completes what another instruction began. */
	if (howto->field == MOVNZ && !(word & A64_IS_MOVK)) {
		word = kld_insert(word, A64_IS_MOVZ,
		    kld_is_negative(value) ? 0 : A64_IS_MOVZ);
		value = kld_is_negative(value) ? ~value : value;
	}
	if (KLD_LIKELY(!cpu_may_detour(howto, fixup))) {
		value = kld_immediate(howto, value);
	} else {
		/* An ADR of the page is the same, if it reaches. */
		value = (value & ~0xfffUL) - (fixup->place & 0xfff);
		if (!kld_fits(value, KLD_RANGE_SIGNED, 21))
			return KLD_NEEDS_DETOUR;
		word &= ~A64_IS_ADRP;
	}
	A64_STORE(fixup->bytes, a64_encode(howto, word, value));
	return KLD_APPLIED;
}

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *howto,
    const struct kld_fixup *, kld_word_t destination);

/* The flags mark Morello's capability ABI, whose pointers are twice as wide. */
#define CPU_CHECKS_ABI
#define cpu_check_abi(abi, features)                                       \
	((abi)->flags == 0 ?                                               \
		NULL :                                                     \
		KLD_REASON("its e_flags name another calling convention; " \
			   "build it as the kernel is built"))

#define CPU_MODELS	     { "cortex-a53", KLD_AARCH64_ERRATUM_843419 },
#define cpu_features_of(abi) 0U

#define CPU_HAS_LANDING_PADS
#define CPU_PAD_SIZE 4U
/* The pad that a veneer needs in front of some code, or NULL. */
KLD_PER_TARGET const struct kld_stub_kind *cpu_landing_pad(
    const unsigned char *);

#define CPU_HAS_DETOURS
KLD_PER_TARGET const struct kld_stub_kind *cpu_detour_kind(void);
/* Move the fixup and its instruction into such a stub, if that is in reach. */
KLD_PER_TARGET bool cpu_detour(struct kld_fixup *, unsigned char *stub,
    kld_word_t address);

#endif
