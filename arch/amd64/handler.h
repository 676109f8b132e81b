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

#define CPU_STUB_SIZE	    16U
#define cpu_reach(features) (1UL << 31)

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *,
    const struct kld_fixup *, kld_word_t destination);

#endif
