/*
 * 32-bit ARM. There are two instruction sets: ARM, whose program counter
 * reads 8 bytes ahead, and Thumb, 4. The address of a Thumb function is odd.
 * A branch reaches 32 MiB at most and stays in its set, except that from
 * ARMv5 an unconditional BL can be turned into BLX. A branch that is too
 * short, or cannot switch, goes through a stub, which may use ip.
 */
#ifndef ARM_HANDLER_H
#define ARM_HANDLER_H

#define KLD_WORD_BITS	32
#define CPU_NAME	"ARM"
#define CPU_MACHINE	40
#define CPU_TYPE_PREFIX "R_ARM_"

#include <kobj/features.h>

#include "abi.h"
#include "fields.h"

#define CPU_PREFERS_REL	    1
#define CPU_MODE_BIT	    1U
#define CPU_ABSENT_IS_PLACE 1
#define CPU_CREL_OMITS_BIAS 1

#define CPU_STUB_SIZE 16U
#define cpu_reach(features) \
	((features)&KLD_ARM_THUMB_ONLY ? 1UL << 24 : 1UL << 25)

/* Pure code is never read as data, so its stubs may hold no literal. */
#define SHF_ARM_PURECODE 0x20000000U
#define CPU_TEXT_FLAGS	 SHF_ARM_PURECODE
#define cpu_text_features(flags) \
	((flags)&SHF_ARM_PURECODE ? KLD_ARM_EXECUTE_ONLY : 0U)
#define cpu_stub_size(features)                                         \
	(((features)&KLD_ARM_EXECUTE_ONLY) && !arm_has_movw(features) ? \
		ARM_LARGEST_PURE_STUB :                                 \
		CPU_STUB_SIZE)
#define ARM_LARGEST_PURE_STUB 24U

/* ARMv8-M Baseline has MOVW and MOVT, though not the rest of Thumb-2. */
KLD_ALWAYS_INLINE bool
arm_has_movw(unsigned features)
{
	return arm_has(features, KLD_ARM_THUMB2 | KLD_ARM_V8);
}

#define ARM_BL	    0xeb000000U
#define ARM_BLX	    0xfa000000U
#define THUMB_LINKS 0x4000U
#define THUMB_STAYS 0x1000U /* clear in BLX */
#define ARM_MOV_PC  0x01a0f000U
#define THUMB2_NOP  0xf3af8000U

KLD_INLINE kld_word_t
cpu_mode(const struct kld_howto *howto)
{
	return !ARM_HAS_ARM_STATE || howto->field >= T_BRANCH;
}

KLD_INLINE bool
cpu_has_mode(unsigned features, kld_word_t thumb)
{
	return thumb ? arm_has(features, KLD_ARM_THUMB) :
		       !arm_has(features, KLD_ARM_THUMB_ONLY);
}

#define CPU_HAS_BIAS
KLD_INLINE kld_word_t
cpu_bias(const struct kld_howto *howto)
{
	if (howto->field < A_BRANCH || howto->field == A_MOV ||
	    howto->field == T_MOV)
		return 0;
	return cpu_mode(howto) ? 4 : 8;
}

KLD_INLINE unsigned
cpu_branch_bits(const struct kld_howto *howto, unsigned features)
{
	if (howto->field == T_BRANCH && !arm_has(features, KLD_ARM_LONG_BL))
		return 23;
	return howto->bits;
}

KLD_INLINE bool
arm_is_blx(const struct kld_howto *howto, uint32_t word)
{
	if (ARM_HAS_ARM_STATE && howto->field == A_BRANCH)
		return ARM_IS_BLX(word);
	return howto->field == T_BRANCH && !(word & THUMB_STAYS);
}

/* Only a function's symbol tells its set. For a label, the branch does. */
KLD_INLINE kld_word_t
cpu_destination(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	kld_word_t address = fixup->symbol + fixup->addend + cpu_bias(howto);

	if (cpu_mode(howto) && arm_has(fixup->features, KLD_ARM_THUMB_ONLY))
		return address | 1;
	if (fixup->function)
		return address;
	return address |
	    (cpu_mode(howto) ^
		arm_is_blx(howto, arm_fetch(howto, fixup->bytes)));
}

/* Make a branch stay in its set or switch. False if it cannot. */
KLD_INLINE bool
arm_set_switch(const struct kld_howto *howto, uint32_t *word, bool switches)
{
	if (KLD_LIKELY(switches == arm_is_blx(howto, *word)))
		return true;
	if (howto->field == T_BRANCH && (*word & THUMB_LINKS)) {
		*word ^= THUMB_STAYS;
		return true;
	}
	if (!ARM_HAS_ARM_STATE || howto->field != A_BRANCH ||
	    (switches && *word >> 24 != ARM_BL >> 24))
		return false;
	*word = switches ? ARM_BLX : ARM_BL;
	return true;
}

KLD_INLINE enum kld_verdict
arm_branch(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	uint32_t word = arm_fetch(howto, fixup->bytes);
	kld_word_t destination = cpu_destination(howto, fixup);
	kld_word_t thumb = destination & 1, pc = fixup->place + cpu_bias(howto);
	bool switches = thumb != cpu_mode(howto);
	/* Thumb's BLX counts from a whole word. */
	kld_word_t offset = destination - thumb - (switches ? pc & ~2U : pc);

	if (!cpu_has_mode(fixup->features, cpu_mode(howto)))
		return KLD_FOREIGN_MODE;
	if (offset & (thumb ? 1 : 3))
		return KLD_MISALIGNED;
	if ((switches && !(fixup->features & KLD_ARM_BLX)) ||
	    !arm_set_switch(howto, &word, switches))
		return KLD_WRONG_MODE;
	if (!kld_fits(offset, howto->range,
		cpu_branch_bits(howto, fixup->features)))
		return KLD_OUT_OF_RANGE;
	arm_store(howto, fixup->bytes, arm_encode(howto->field, word, offset));
	return KLD_APPLIED;
}

/*
 * A sequence of ADDs or SUBs and a load shares out an offset, 8 leading bits
 * at a time. Here the howto's shift is how many groups went before.
 */
KLD_INLINE enum kld_verdict
arm_group(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	uint32_t rest = kld_magnitude(value), checked;
	enum kld_verdict verdict;

	for (unsigned group = 0; group < howto->shift; group++)
		rest &= ~(0xffU << arm_group_shift(rest));
	checked = rest;
	if (howto->field == A_ALU) {
		/* Rotating makes any bit that the group misses overflow. */
		unsigned shift = arm_group_shift(rest);

		checked = rest >> shift | rest << (-shift & 31);
	}
	if ((verdict = kld_check(howto, checked)) == KLD_APPLIED)
		arm_store(howto, fixup->bytes,
		    arm_encode_offset(howto->field,
			arm_fetch(howto, fixup->bytes), kld_is_negative(value),
			rest));
	return verdict;
}

/*
 * A branch future only announces a branch that follows it. One that does not
 * reach, or that names an absent weak symbol, therefore becomes a NOP.
 */
KLD_INLINE enum kld_verdict
arm_future(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	if (fixup->symbol == fixup->place ||
	    !kld_fits(value, howto->range, howto->bits) ||
	    arm_fetch(howto, fixup->bytes) == THUMB2_NOP)
		arm_store(howto, fixup->bytes, THUMB2_NOP);
	else
		cpu_put(howto, fixup->bytes, value);
	return KLD_APPLIED;
}

KLD_INLINE enum kld_verdict
cpu_apply(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	enum kld_verdict verdict;

	if (howto->use != KLD_USE_PLAIN)
		return arm_branch(howto, fixup);
	if (KLD_CONFIG_RARE && howto->field >= A_ALU && howto->field <= A_LDC)
		return arm_group(howto, fixup, value);
	if (arm_is_future(howto))
		return arm_future(howto, fixup, value);
	/* On a CPU without Thumb, MOV to pc does all that BX would. */
	if (howto->field == A_BX && !arm_has(fixup->features, KLD_ARM_THUMB))
		arm_store(howto, fixup->bytes,
		    kld_insert(arm_fetch(howto, fixup->bytes), 0x0ffffff0,
			ARM_MOV_PC));
	if ((verdict = kld_check(howto, value)) == KLD_APPLIED)
		cpu_put(howto, fixup->bytes, kld_immediate(howto, value));
	return verdict;
}

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *howto,
    const struct kld_fixup *, kld_word_t destination);

/* BE8 has little-endian code. Objects are written all big-endian. */
#if KLD_BIG_ENDIAN
#define CPU_HAS_CODE_ORDER
#define cpu_file_has_code_reversed(flags) ((flags)&EF_ARM_BE8)
#define cpu_needs_code_reversed(features) ((features)&KLD_ARM_BE8)
#endif

/* $a, $t and $d, with or without a suffix, begin ARM, Thumb and data. */
static inline unsigned
cpu_mapped_unit(const char *name)
{
	if (name[0] != '$' || name[1] == '\0' ||
	    (name[2] != '\0' && name[2] != '.'))
		return 0;
	return name[1] == 'a' ? 4 : name[1] == 't' ? 2 : name[1] == 'd';
}

#endif
