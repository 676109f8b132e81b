/*
 * x86-64. Every field is plain data. A displacement counts from the end of
 * its instruction, which the addend allows for, and reaches 2 GiB. Beyond
 * that a call goes through a stub; data must be reached through the GOT.
 */
#ifndef AMD64_HANDLER_H
#define AMD64_HANDLER_H

#define KLD_WORD_BITS	64
#define CPU_NAME	"x86-64"
#define CPU_MACHINE	62
#define CPU_TYPE_PREFIX "R_X86_64_"

#include "../../sys/kobj/howto.h"

#define CPU_HAS_BIAS
#define cpu_bias(howto) 4U

#define SHN_X86_64_LCOMMON 0xff02U
#define CPU_HAS_COMMONS
#define cpu_is_common(index) ((index) == SHN_X86_64_LCOMMON)

/*
 * Some assemblers give a call PC32, as they give data. The opcode before the
 * field tells them apart, for the byte before a data operand's is never one of
 * these: CALL, JMP, or the second of a conditional jump.
 */
#define CPU_HAS_MAYBE_CALLS
static inline bool
cpu_is_call(const struct kld_howto *howto KLD_UNUSED,
    const struct kld_fixup *fixup)
{
	if (fixup->offset < 1 || fixup->addend != -(kld_word_t)cpu_bias(howto))
		return false;
	return fixup->bytes[-1] == 0xe8 || fixup->bytes[-1] == 0xe9 ||
	    (fixup->offset >= 2 && fixup->bytes[-2] == 0x0f &&
		fixup->bytes[-1] >> 4 == 8);
}

#define CPU_STUB_SIZE	    16U
#define cpu_reach(features) (1UL << 31)

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *howto,
    const struct kld_fixup *, kld_word_t destination);

#endif
