/*
 * Whether an m68k object can run in this kernel. Its e_flags name a family and,
 * for ColdFire, the instruction set. The kernel's CPU must have all of it,
 * which refuses what ld refuses. A kernel with no features is unknown, and
 * takes any.
 */
#ifndef M68K_ABI_H
#define M68K_ABI_H

#include "../../sys/kobj/howto.h"

#define KLD_M68K_68000	  0x001U
#define KLD_M68K_68020	  0x002U
#define KLD_M68K_CPU32	  0x004U /* or Fido */
#define KLD_M68K_COLDFIRE 0x008U /* with ISA A */
#define KLD_M68K_ISA_PLUS 0x010U
#define KLD_M68K_ISA_B	  0x020U
#define KLD_M68K_ISA_C	  0x040U
#define KLD_M68K_CF_FPU	  0x080U

/* No macro of the compiler's tells these, so only a port can set one. */
#define KLD_M68K_MAC  0x100U
#define KLD_M68K_EMAC 0x200U

#if defined(__m68k__) && !defined(KLD_CROSS)
#if defined(__mcfisac__)
#define M68K_KERNEL_ISA (KLD_M68K_COLDFIRE | KLD_M68K_ISA_PLUS | KLD_M68K_ISA_C)
#elif defined(__mcfisab__)
#define M68K_KERNEL_ISA (KLD_M68K_COLDFIRE | KLD_M68K_ISA_B)
#elif defined(__mcfisaaplus__)
#define M68K_KERNEL_ISA (KLD_M68K_COLDFIRE | KLD_M68K_ISA_PLUS)
#elif defined(__mcoldfire__)
#define M68K_KERNEL_ISA KLD_M68K_COLDFIRE
#elif defined(__mcpu32__)
#define M68K_KERNEL_ISA (KLD_M68K_68000 | KLD_M68K_CPU32)
#elif defined(__mc68020__) || defined(__mc68030__) || defined(__mc68040__) || \
    defined(__mc68060__)
#define M68K_KERNEL_ISA (KLD_M68K_68000 | KLD_M68K_68020)
#else
#define M68K_KERNEL_ISA KLD_M68K_68000
#endif
#ifdef __mcffpu__
#define CPU_KERNEL_FEATURES (M68K_KERNEL_ISA | KLD_M68K_CF_FPU)
#else
#define CPU_KERNEL_FEATURES M68K_KERNEL_ISA
#endif
#endif

/* These are bits of e_flags. */
#define M68K_FLAG_68000	 0x01000000U
#define M68K_FLAGS_CPU32 0x02810000U
#define M68K_FLAGS_ISA	 0x07U
#define M68K_FLAG_MAC	 0x10U
#define M68K_FLAG_EMAC	 0x20U
#define M68K_FLAG_CF_FPU 0x40U

#define CPU_MODELS                                        \
	{ "68000", KLD_M68K_68000 },                      \
	    { "68020", KLD_M68K_68000 | KLD_M68K_68020 }, \
	    { "cpu32", KLD_M68K_68000 | KLD_M68K_CPU32 },

static inline unsigned
cpu_features_of(const struct kld_abi *abi)
{
	static const unsigned char isas[] = { 0, 0, 0, KLD_M68K_ISA_PLUS,
		KLD_M68K_ISA_B, KLD_M68K_ISA_B,
		KLD_M68K_ISA_PLUS | KLD_M68K_ISA_C,
		KLD_M68K_ISA_PLUS | KLD_M68K_ISA_C };
	uint32_t flags = abi->flags;
	unsigned mac = flags & M68K_FLAG_MAC ? KLD_M68K_MAC : 0;

	if (flags & M68K_FLAG_68000)
		return KLD_M68K_68000;
	if (flags & M68K_FLAGS_CPU32)
		return KLD_M68K_68000 | KLD_M68K_CPU32;
	if (!(flags & M68K_FLAGS_ISA))
		return KLD_M68K_68000 | KLD_M68K_68020;
	return KLD_M68K_COLDFIRE | isas[flags & M68K_FLAGS_ISA] |
	    (flags & M68K_FLAG_EMAC ? KLD_M68K_EMAC : mac) |
	    (flags & M68K_FLAG_CF_FPU ? KLD_M68K_CF_FPU : 0);
}

#define CPU_CHECKS_ABI
static inline const char *
cpu_check_abi(const struct kld_abi *abi, unsigned features)
{
	const unsigned macs = KLD_M68K_MAC | KLD_M68K_EMAC;
	unsigned known = features & macs ? features : features | macs;

	if (features == 0 || (cpu_features_of(abi) & ~known) == 0)
		return NULL;
	return KLD_REASON("it is built for an instruction set that this CPU "
			  "lacks; give it the kernel's -mcpu, or correct the "
			  "port's features");
}

#endif
