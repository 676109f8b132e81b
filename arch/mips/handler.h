/*
 * MIPS: o32 and n64, in either byte order. Every instruction is a word, and
 * its field is that word's low bits.
 *
 * An address is built 16 bits at a time. The CPU takes each piece as signed, so
 * the pieces above it are rounded to make up for that. A jump replaces the low
 * 28 bits of the program counter, and so stays in its own region of 256 MiB.
 *
 * Position-independent code expects its own address in $t9 on entry, computes
 * $gp from that, and reads other addresses from the GOT, which $gp points into.
 * A jump sets no $t9, so it enters such code through a stub that does.
 */
#ifndef MIPS_HANDLER_H
#define MIPS_HANDLER_H

#ifndef KLD_WORD_BITS
#define KLD_WORD_BITS (__SIZEOF_POINTER__ * 8)
#endif
#define CPU_NAME	"MIPS"
#define CPU_MACHINE	8
#define CPU_TYPE_PREFIX "R_MIPS_"

#include "../../sys/kobj/howto.h"
#include "abi.h"
#include "combine.h"

#define CPU_PREFERS_REL (KLD_WORD_BITS == 32)

enum { IMMEDIATE = KLD_FIRST_CPU_FIELD, JUMP, PC_DOUBLE };

#define CPU_FIELD_SIZE(field) 4U

/* A branch counts from its delay slot, which its addend allows for. */
#define CPU_HAS_BIAS
#define cpu_bias(howto) \
	((howto)->use == KLD_USE_CALL && (howto)->field != JUMP ? 4U : 0U)

KLD_INLINE kld_word_t
cpu_get(const struct kld_howto *howto, const unsigned char *bytes)
{
	return kld_sign_extend(kld_get(bytes, 4) << howto->shift, howto->bits);
}

KLD_INLINE void
cpu_put(const struct kld_howto *howto, unsigned char *bytes, kld_word_t value)
{
	uint32_t mask = ~0U >> (32 - howto->bits + howto->shift);

	kld_put(bytes, 4,
	    kld_insert((uint32_t)kld_get(bytes, 4), mask,
		value >> howto->shift));
}

KLD_INLINE enum kld_verdict
cpu_apply(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	enum kld_verdict verdict;

	/* The loader has rounded for the next piece, but not for the rest. */
	if (KLD_WORD_BITS == 64 && howto->shift > 16)
		value += 0x80008000U >> (48 - howto->shift);
	if (howto->field == PC_DOUBLE)
		value += fixup->place & 4;
	if ((verdict = kld_check(howto, value)) != KLD_APPLIED)
		return verdict;
	if (howto->field == JUMP && (value ^ (fixup->place + 4)) >> 28 != 0)
		return KLD_OUT_OF_RANGE;
	cpu_put(howto, fixup->bytes, value);
	return KLD_APPLIED;
}

#define CPU_CALL_REGION	    (1UL << 28)
#define CPU_STUB_SIZE	    (4U * KLD_WORD)
#define cpu_reach(features) (CPU_CALL_REGION / 2)

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *howto,
    const struct kld_fixup *, kld_word_t destination);

/* ld -r marks the functions of PIC when it joins them to other code. */
#define STO_MIPS_PIC		     0x20U
#define CPU_HAS_ENTRY_STUBS	     1
#define cpu_symbol_needs_stub(other) (((other)&0xfcU) == STO_MIPS_PIC)
#define cpu_exports_need_stub(flags) (((flags)&EF_MIPS_ABICALLS) != 0)
#if defined(__mips__) && defined(__PIC__) && !defined(KLD_CROSS)
#define CPU_KERNEL_NEEDS_STUBS true
#else
#define CPU_KERNEL_NEEDS_STUBS false
#endif

#define CPU_GP_OFFSET		       0x7ff0U
#define cpu_is_small_data(name, flags) false

KLD_INLINE bool
cpu_names_gp(const char *name)
{
	return name[0] == '_' &&
	    (mips_is_gp_disp(name) ||
		__builtin_strcmp(name, "__gnu_local_gp") == 0);
}

/* These are .MIPS.options and .reginfo. */
#define CPU_GP_RECORD_TYPE   (KLD_WORD_BITS == 64 ? 0x7000000dU : 0x70000006U)
#define CPU_GP_RECORD_OFFSET (KLD_WORD_BITS == 64 ? 32U : 20U)

#define SHN_MIPS_SCOMMON 0xff03U
#define CPU_HAS_COMMONS
#define cpu_is_common(index) ((index) == SHN_MIPS_SCOMMON)

#if KLD_WORD_BITS == 64
/* An entry has a symbol and then four bytes of types, the first type last. */
#define CPU_TYPE_MASK	0xffU
#define CPU_SPLITS_INFO 1

KLD_INLINE void
cpu_split_info(const unsigned char *bytes, struct kld_reloc *reloc)
{
	reloc->symbol = (uint32_t)kld_get(bytes, 4);
	reloc->type = KLD_LOAD(32, bytes + 4, true);
}

KLD_INLINE void
cpu_join_info(unsigned char *bytes, const struct kld_reloc *reloc)
{
	kld_put(bytes, 4, reloc->symbol);
	KLD_STORE(32, bytes + 4, reloc->type, true);
}
#endif

#endif
