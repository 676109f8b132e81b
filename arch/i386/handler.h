/*
 * i386. Every field is plain data, and one of 32 bits reaches every address,
 * so no call needs a stub.
 *
 * Position-independent code loads the address of the GOT into a register, by
 * GOTPC, and adds GOTOFF and GOT32 to that. Code built with -fno-pic -fno-plt
 * uses GOT32 with no register, and only its opcode tells the two apart. This
 * handler makes the register zero, so both want the slot's own address.
 */
#ifndef I386_HANDLER_H
#define I386_HANDLER_H

#define KLD_WORD_BITS	32
#define CPU_NAME	"i386"
#define CPU_MACHINE	3
#define CPU_TYPE_PREFIX "R_386_"

#include "../../sys/kobj/howto.h"

#define CPU_PREFERS_REL 1

/* GOTPC's field is a word of data, computed with zero for the GOT. */
enum { ZERO_GOT = KLD_FIRST_CPU_FIELD };

#define CPU_FIELD_SIZE(field) 4U

KLD_INLINE kld_word_t
cpu_get(const struct kld_howto *howto, const unsigned char *bytes)
{
	return kld_get(bytes, howto->size);
}

KLD_INLINE void
cpu_put(const struct kld_howto *howto, unsigned char *bytes, kld_word_t value)
{
	kld_put(bytes, howto->size, value);
}

KLD_INLINE enum kld_verdict
cpu_apply(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value KLD_UNUSED)
{
	cpu_put(howto, fixup->bytes, fixup->addend - fixup->place);
	return KLD_APPLIED;
}

#endif
