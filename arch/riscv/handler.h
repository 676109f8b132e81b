/*
 * RISC-V, of 32 or 64 bits. Instructions are 32 bits, or 16 if compressed, and
 * count from their own address.
 *
 * No instruction holds an address. LUI gives its upper 20 bits, or AUIPC those
 * of its distance, and a second instruction adds 12 low bits. Those are signed,
 * so the upper part is rounded. A call is AUIPC and JALR, and reaches 2 GiB.
 * JAL reaches 1 MiB. Beyond that both go through a stub, which may use t1.
 *
 * A linker is allowed to shorten such pairs, which is called relaxing. The
 * loader does not, but the assembler has provided for it: it leaves every
 * branch, every difference of labels and all alignment of code to relocations.
 * combine.h has the types that depend on each other.
 */
#ifndef RISCV_HANDLER_H
#define RISCV_HANDLER_H

#ifndef KLD_WORD_BITS
#define KLD_WORD_BITS __riscv_xlen
#endif
#define CPU_NAME	"RISC-V"
#define CPU_MACHINE	243
#define CPU_TYPE_PREFIX "R_RISCV_"

#include "abi.h"
#include "combine.h"
#include "fields.h"

/* With 32 bits, a call reaches every address. */
#define CPU_STUB_SIZE	    (KLD_WORD == 8 ? 24U : 8U)
#define cpu_reach(features) (KLD_WORD == 8 ? (1UL << 31) - 4096 : 0)

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *howto,
    const struct kld_fixup *, kld_word_t destination);

/* A stub stands for the symbol alone, and the addend counts from the stub. */
#define CPU_PARTS_ADDEND(type) ((type) == R_RISCV_PLT32)

#define CPU_PADDING_TYPE R_RISCV_ALIGN

/* Only padding that follows data can have an odd size. */
static inline void
cpu_write_padding(unsigned char *bytes, size_t size)
{
	if (size % 2 != 0)
		*bytes++ = 0;
	for (; size >= 4; size -= 4, bytes += 4)
		RV_STORE(32, bytes, RV_NOP);
	if (size >= 2)
		RV_STORE(16, bytes, RV_C_NOP);
}

/*
 * This serves both halves of a distance, so that they agree on its range. An
 * absent weak symbol is at 0, which may be too far for AUIPC. As in ld, LUI
 * then takes its place, and both halves hold only the addend.
 */
KLD_INLINE enum kld_verdict
rv_apply_half(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t rounded)
{
	unsigned char *bytes = fixup->bytes;
	unsigned field = howto->field;
	kld_word_t low;

	if (fixup->type & (RV_LOW_I | RV_LOW_S))
		field = fixup->type & RV_LOW_I ? I_TYPE : S_TYPE;
	if (KLD_WORD == 8 &&
	    !KLD_LIKELY(kld_check(howto, rounded) == KLD_APPLIED)) {
		rounded = RV_ROUNDING +
		    (field == U_TYPE ? fixup->addend : rv_get(field, bytes));
		if (fixup->symbol != 0 || howto->origin != KLD_ORIGIN_P ||
		    kld_check(howto, rounded) != KLD_APPLIED)
			return KLD_OUT_OF_RANGE;
		if (field == U_TYPE)
			*bytes |= RV_AUIPC_TO_LUI;
	}
	low = kld_sign_extend(rounded - RV_ROUNDING, 12) +
	    kld_sign_extend(fixup->type >> RV_LOW_ADDEND_SHIFT, 12);
	if (!kld_fits(low, KLD_RANGE_SIGNED, 12))
		return KLD_OUT_OF_RANGE;
	rv_put(field, bytes, field == U_TYPE ? rounded >> 12 : low);
	return KLD_APPLIED;
}

/* As in ld, a call of an absent weak symbol counts from the zero register. */
KLD_INLINE enum kld_verdict
rv_apply_call(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t rounded)
{
	unsigned char *jalr = fixup->bytes + 4;

	if (!KLD_LIKELY(fixup->symbol != 0 || fixup->addend != 0)) {
		RV_STORE(32, jalr, RV_FETCH(32, jalr) & ~RV_RS1_MASK);
		rounded = RV_ROUNDING;
	}
	if (kld_check(howto, rounded) != KLD_APPLIED)
		return KLD_OUT_OF_RANGE;
	rv_put(U_AND_I, fixup->bytes, rounded - RV_ROUNDING);
	return KLD_APPLIED;
}

/*
 * A 32-bit CPU may have data of 64 bits. An address is unsigned there, and a
 * difference is signed, so it must be less than 2 GiB.
 */
static inline enum kld_verdict
rv_apply_wide(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	bool negative = howto->type == R_RISCV_SUB64 && kld_is_negative(value);

	if (howto->type == R_RISCV_SUB64 &&
	    negative != (fixup->symbol < -fixup->addend))
		return KLD_OUT_OF_RANGE;
	KLD_STORE(64, fixup->bytes, value - ((uint64_t)negative << 32),
	    KLD_BIG_ENDIAN);
	return KLD_APPLIED;
}

KLD_INLINE enum kld_verdict
cpu_apply(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	enum kld_verdict verdict;

	if (howto->field == U_AND_I)
		return rv_apply_call(howto, fixup, value);
	if (howto->range == KLD_RANGE_SIGNED_HA && howto->field != CI_TYPE)
		return rv_apply_half(howto, fixup, value);
	if (KLD_WORD == 4 && howto->field == WORD64)
		return rv_apply_wide(howto, fixup, value);
	if ((verdict = kld_check(howto, value)) != KLD_APPLIED)
		return verdict;
	if (howto->field == ULEB128)
		return rv_put_uleb128(fixup->bytes,
		    cpu_field_size(howto, fixup->bytes, RV_LONGEST_ULEB),
		    value);
	rv_put(howto->field, fixup->bytes, value >> howto->shift);
	return KLD_APPLIED;
}

#endif
