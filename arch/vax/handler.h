/*
 * VAX. A displacement is plain data at any alignment, counted from its own
 * end. One of 32 bits reaches every address, so no reference needs a GOT or a
 * stub, and PIC's relocations are computed as in a static link.
 */
#ifndef VAX_HANDLER_H
#define VAX_HANDLER_H

#define KLD_WORD_BITS	32
#define CPU_NAME	"VAX"
#define CPU_MACHINE	75
#define CPU_TYPE_PREFIX "R_VAX_"

#include "../../sys/kobj/howto.h"

#define VAX_CALLG	  0xfaU
#define VAX_CALLS	  0xfbU
#define VAX_JSB		  0x16U
#define VAX_JMP		  0x17U
#define VAX_LONG_RELATIVE 0xefU /* the specifier before a displacement */

/*
 * The assembler gives PLT32 to JSB too, and to any operand of a call, but only
 * the function of a CALLS or CALLG can bind lazily. It is the second operand,
 * and is recognised if the first has one byte: a small count for CALLS, or a
 * register that points at the list for CALLG. A count that equals the opcode of
 * JSB or JMP is not trusted, since the byte before it may end an instruction
 * and only look like CALLS.
 */
#define CPU_HAS_MAYBE_CALLS
static inline bool
cpu_is_call(const struct kld_howto *howto KLD_UNUSED,
    const struct kld_fixup *fixup)
{
	unsigned first;

	if (fixup->offset < 3 || fixup->bytes[-1] != VAX_LONG_RELATIVE)
		return false;
	first = fixup->bytes[-2];
	if (fixup->bytes[-3] == VAX_CALLG)
		return first >> 4 == 6;
	return fixup->bytes[-3] == VAX_CALLS && first < 0x40 &&
	    first != VAX_JSB && first != VAX_JMP;
}

#define CPU_LAZY_STUB_SIZE 36U
/* The stub has saved the registers, so it skips the function's entry mask. */
#define CPU_LAZY_ENTRY	   2U

/* Returns where the slot must lead until the symbol is bound. */
KLD_PER_TARGET kld_word_t cpu_write_lazy_stub(const struct kld_lazy_stub *);

#endif
