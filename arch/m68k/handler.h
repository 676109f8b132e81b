/*
 * The Motorola 68000 and its heirs, ColdFire among them. An instruction is a
 * big-endian halfword, and its operands follow it whole, so every field is
 * plain data. A displacement counts from the halfword after the opcode, which
 * the addend allows for.
 *
 * From the 68020 on, a displacement of 32 bits reaches every address. The 68000
 * has only 16, so its calls under -mpcrel go through a stub.
 *
 * Position-independent code points a5 at the GOT, and the types that end in O
 * are offsets from there. To find the GOT it has no type of its own: it asks
 * for the slot of _GLOBAL_OFFSET_TABLE_.
 */
#ifndef M68K_HANDLER_H
#define M68K_HANDLER_H

#define KLD_WORD_BITS	32
#define CPU_NAME	"m68k"
#define CPU_MACHINE	4
#define CPU_TYPE_PREFIX "R_68K_"

#include "../../sys/kobj/howto.h"
#include "abi.h"

#define CPU_GOT_IS_OWN_SLOT 1

#define CPU_IGNORES_ADDENDS
#define cpu_ignores_addend(howto) ((howto)->origin == KLD_ORIGIN_GOT)

/* PLT16's stub leads to the symbol, and its addend counts from the stub. */
#define M68K_PLT16	       14
#define CPU_PARTS_ADDEND(type) ((type) == M68K_PLT16)

/* PC16 serves data too. A call has the opcode of Bcc, BSR, JSR or JMP. */
#define CPU_HAS_MAYBE_CALLS
static inline bool
cpu_is_call(const struct kld_howto *howto KLD_UNUSED,
    const struct kld_fixup *fixup)
{
	kld_word_t opcode = fixup->offset < 2 ? 0 :
						kld_get(fixup->bytes - 2, 2);

	return (opcode & 0xf0ff) == 0x6000 || (opcode & 0xffbf) == 0x4eba;
}

/* The usual call reaches everywhere, so a module need not be near. */
#define CPU_STUB_SIZE	    8U
#define cpu_reach(features) 0U

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *howto,
    const struct kld_fixup *, kld_word_t destination);

#endif
