/*
 * PA-RISC, with 32-bit addresses. Every instruction is a word, in which a
 * field is cut into pieces and has its sign at the low end. The program counter
 * is 8 bytes ahead, and no addend allows for that.
 *
 * An address is built from a left part of 21 bits and a right part. A call
 * reaches only 256 KiB, so stubs and islands are common.
 *
 * Code adds the left part of a variable to %dp, or of a GOT slot to %r19. This
 * handler changes that register to %r0, which is always zero, and gives the
 * whole address. A module then depends on neither register, and so a pointer
 * to a function is the address of its code, with no descriptor.
 */
#ifndef HPPA_HANDLER_H
#define HPPA_HANDLER_H

#define KLD_WORD_BITS	32
#define CPU_NAME	"PA-RISC"
#define CPU_MACHINE	15
#define CPU_TYPE_PREFIX "R_PARISC_"

#include "../../sys/kobj/howto.h"
#include "abi.h"
#include "fields.h"

/*
 * The DIR and DPREL halves put all but a multiple of 8 KiB of the addend in the
 * right part, so that one left part serves all that lies near a symbol. They
 * are DIR21L, DIR17R, DIR14R, DPREL21L and DPREL14R.
 */
#define CPU_PARTS_ADDEND(type)                                        \
	((type) == 2 || (type) == 3 || (type) == 6 || (type) == 18 || \
	    (type) == 22)

#define OPCODE_ADDIL  0x0aU
#define BASE_REGISTER 0x03e00000U

KLD_INLINE enum kld_verdict
cpu_apply(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	const kld_word_t rest = CPU_PARTS_ADDEND(howto->type) ?
	    kld_sign_extend(fixup->addend, 13) :
	    0;
	const uint32_t code = kld_get(fixup->bytes, 4);
	enum kld_verdict verdict;

	value -= rest + (howto->origin == KLD_ORIGIN_P ? 8 : 0);
	if (howto->field == RIGHT || howto->field == RIGHT_17)
		value = kld_low_bits(value, 11) + rest;
	if ((verdict = kld_check(howto, value)) != KLD_APPLIED)
		return verdict;
	if (value & hppa_spare_bits(howto, code))
		return KLD_MISALIGNED;
	if (howto->field == BASED) {
		if (code >> 26 != OPCODE_ADDIL)
			return KLD_OUT_OF_RANGE;
		kld_put(fixup->bytes, 4, code & ~BASE_REGISTER);
	}
	cpu_put(howto, fixup->bytes, value);
	return KLD_APPLIED;
}

#define CPU_HAS_UNWIND_TABLE
#define cpu_is_unwind_table(name) \
	(__builtin_strcmp(name, ".PARISC.unwind") == 0)

#define CPU_STUB_SIZE	    8U
#define cpu_reach(features) (1UL << 18)

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *howto,
    const struct kld_fixup *, kld_word_t destination);

#endif
