/* Whether a PA-RISC object can run in this kernel. Its e_flags name a level. */
#ifndef HPPA_ABI_H
#define HPPA_ABI_H

#include "../../sys/kobj/howto.h"

/* A port sets one of these features only if its CPU exceeds its -march. */
#define KLD_HPPA_1_1 0x1U
#define KLD_HPPA_2_0 0x3U

#define EF_PARISC_LEVEL(flags) ((flags)&0xffffU)
#define EF_PARISC_WIDE	       0x00080000U
#define EFA_PARISC_1_1	       0x0210U
#define EFA_PARISC_2_0	       0x0214U

#if defined(_PA_RISC2_0) && !defined(KLD_CROSS)
#define CPU_KERNEL_FEATURES KLD_HPPA_2_0
#elif defined(_PA_RISC1_1) && !defined(KLD_CROSS)
#define CPU_KERNEL_FEATURES KLD_HPPA_1_1
#endif

#define CPU_MODELS \
	{ "1.0", 0 }, { "1.1", KLD_HPPA_1_1 }, { "2.0", KLD_HPPA_2_0 },

static inline unsigned
cpu_features_of(const struct kld_abi *abi)
{
	if (EF_PARISC_LEVEL(abi->flags) >= EFA_PARISC_2_0)
		return KLD_HPPA_2_0;
	return EF_PARISC_LEVEL(abi->flags) >= EFA_PARISC_1_1 ? KLD_HPPA_1_1 : 0;
}

#define CPU_CHECKS_ABI
static inline const char *
cpu_check_abi(const struct kld_abi *abi, unsigned features)
{
	if ((abi->flags & EF_PARISC_WIDE) || (cpu_features_of(abi) & ~features))
		return KLD_REASON(
		    "it is built for a level of PA-RISC that this "
		    "CPU lacks; build it with the kernel's -march");
	return NULL;
}

#endif
