/*
 * Whether a SuperH object can run in this kernel. Its e_flags name the least
 * CPU that has its instructions. As in ld, an object and a kernel go together
 * if some CPU can run both.
 */
#ifndef SH_ABI_H
#define SH_ABI_H

#include "../../sys/kobj/howto.h"

/* No CPU has both a DSP and an FPU. The SH-2A has no DSP, and is no SH-3. */
#define KLD_SH_FPU 0x1U
#define KLD_SH_2A  0x2U
#define KLD_SH_DSP 0x4U
#define KLD_SH_3   0x8U /* or later */

#if defined(__sh__) && !defined(KLD_CROSS)
#if defined(__SH2A__)
#define SH_KERNEL_FAMILY KLD_SH_2A
#elif defined(__SH1__) || defined(__SH2__) || defined(__SH2E__)
#define SH_KERNEL_FAMILY 0U
#else
#define SH_KERNEL_FAMILY KLD_SH_3
#endif
#ifdef __SH_FPU_ANY__
#define CPU_KERNEL_FEATURES (SH_KERNEL_FAMILY | KLD_SH_FPU)
#else
#define CPU_KERNEL_FEATURES SH_KERNEL_FAMILY
#endif
#endif

#define SH_FLAGS_CPU  0x1fU
#define SH_FLAG_FDPIC 0x8000U

#define CPU_MODELS
static inline unsigned
cpu_features_of(const struct kld_abi *abi)
{
	static const unsigned char needs[SH_FLAGS_CPU + 1] = {
		[3] = KLD_SH_3,
		[4] = KLD_SH_DSP,
		[5] = KLD_SH_3 | KLD_SH_DSP,
		[6] = KLD_SH_3 | KLD_SH_DSP, /* SH-4AL */
		[8] = KLD_SH_3 | KLD_SH_FPU, /* SH-3E */
		[9] = KLD_SH_3 | KLD_SH_FPU, /* SH-4 */
		[11] = KLD_SH_FPU, /* SH-2E */
		[12] = KLD_SH_3 | KLD_SH_FPU, /* SH-4A */
		[13] = KLD_SH_2A | KLD_SH_FPU,
		[16] = KLD_SH_3, /* SH-4, without its FPU */
		[17] = KLD_SH_3, /* SH-4A, likewise */
		[18] = KLD_SH_3, /* SH-4, without its MMU too */
		[19] = KLD_SH_2A,
		[20] = KLD_SH_3, /* without its MMU */
		[23] = KLD_SH_FPU, /* SH-2A or SH-4 */
		[24] = KLD_SH_FPU, /* SH-2A or SH-3E */
	};

	return needs[abi->flags & SH_FLAGS_CPU];
}

#define CPU_CHECKS_ABI
static inline const char *
cpu_check_abi(const struct kld_abi *abi, unsigned features)
{
	unsigned both = features | cpu_features_of(abi);

	if (abi->flags & SH_FLAG_FDPIC)
		return KLD_REASON("it is built for FDPIC, whose function "
				  "pointers differ; build it without -mfdpic");
	if (((both & KLD_SH_FPU) && (both & KLD_SH_DSP)) ||
	    ((both & KLD_SH_2A) && (both & (KLD_SH_DSP | KLD_SH_3))))
		return KLD_REASON("no CPU has both its instructions and this "
				  "kernel's; build it for the kernel's CPU");
	return NULL;
}

#endif
