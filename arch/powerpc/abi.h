/*
 * Whether a PowerPC object can run in this kernel, by ld's rules. Its build
 * attributes name four conventions in two bits each, and the features hold the
 * kernel's in the same way. Zero is for one that is not used, or not known.
 */
#ifndef POWERPC_ABI_H
#define POWERPC_ABI_H

#include "../../sys/kobj/howto.h"

#define KLD_PPC_HARD_FLOAT	  0x001U
#define KLD_PPC_SOFT_FLOAT	  0x002U
#define KLD_PPC_SINGLE_FLOAT	  0x003U
#define KLD_PPC_IBM_LONG_DOUBLE	  0x004U
#define KLD_PPC_SHORT_LONG_DOUBLE 0x008U
#define KLD_PPC_IEEE_LONG_DOUBLE  0x00cU
#define KLD_PPC_RELOCATABLE	  0x100U /* -mrelocatable */

/* No macro of the compiler's tells these, so only a port can set them. */
#define KLD_PPC_ALTIVEC_VECTORS	  0x020U
#define KLD_PPC_SPE_VECTORS	  0x030U
#define KLD_PPC_STRUCTS_IN_R3	  0x040U /* -msvr4-struct-return */
#define KLD_PPC_STRUCTS_IN_MEMORY 0x080U /* -maix-struct-return */

/* Each convention has a field of the features. */
#define PPC_FLOATS	 0x003U
#define PPC_LONG_DOUBLES 0x00cU
#define PPC_VECTORS	 0x030U
#define PPC_STRUCTS	 0x0c0U

#if defined(__powerpc__) && !defined(KLD_CROSS)
#if defined(_SOFT_FLOAT)
#define PPC_KERNEL_FLOAT KLD_PPC_SOFT_FLOAT
#elif defined(_SOFT_DOUBLE)
#define PPC_KERNEL_FLOAT KLD_PPC_SINGLE_FLOAT
#else
#define PPC_KERNEL_FLOAT KLD_PPC_HARD_FLOAT
#endif
#ifdef _RELOCATABLE
#define PPC_KERNEL_CODE KLD_PPC_RELOCATABLE
#else
#define PPC_KERNEL_CODE 0U
#endif
#define CPU_KERNEL_FEATURES                                                \
	(PPC_KERNEL_FLOAT | PPC_KERNEL_CODE |                              \
	    (__LDBL_MANT_DIG__ == 53	     ? KLD_PPC_SHORT_LONG_DOUBLE : \
		    __LDBL_MANT_DIG__ == 106 ? KLD_PPC_IBM_LONG_DOUBLE :   \
					       KLD_PPC_IEEE_LONG_DOUBLE))
#endif

#define CPU_ATTRIBUTES_TYPE   0x6ffffff5U
#define CPU_ATTRIBUTES_VENDOR "gnu"
#define cpu_tag_is_text(tag)  ((tag) % 2 != 0)

enum { TAG_FLOATS = 4, TAG_VECTORS = 8, TAG_STRUCTS = 12 };
enum { GENERIC_VECTORS = 1, ANY_STRUCTS = 3 };

#define PPC_FLAG_RELOCATABLE 0x00010000U
/* These are the embedded ABI's and -mrelocatable-lib's, which suit any. */
#define PPC_HARMLESS_FLAGS   0x80008000U

#define CPU_MODELS
static inline unsigned
cpu_features_of(const struct kld_abi *abi)
{
	unsigned vectors = abi->attributes[TAG_VECTORS] & 3U;
	unsigned structs = abi->attributes[TAG_STRUCTS] & 3U;

	return (abi->attributes[TAG_FLOATS] & (PPC_FLOATS | PPC_LONG_DOUBLES)) |
	    (vectors == GENERIC_VECTORS ? 0 : vectors << 4) |
	    (structs == ANY_STRUCTS ? 0 : structs << 6) |
	    (abi->flags & PPC_FLAG_RELOCATABLE ? KLD_PPC_RELOCATABLE : 0);
}

KLD_INLINE bool
ppc_clash(unsigned ours, unsigned theirs, unsigned mask)
{
	return (ours & mask) && (theirs & mask) && ((ours ^ theirs) & mask);
}

#define CPU_CHECKS_ABI
static inline const char *
cpu_check_abi(const struct kld_abi *abi, unsigned features)
{
	unsigned wanted = cpu_features_of(abi);

	if (ppc_clash(features, wanted, PPC_FLOATS))
		return KLD_REASON(
		    "it passes floats otherwise than this kernel; "
		    "give it the kernel's -msoft-float or "
		    "-mhard-float");
	if (ppc_clash(features, wanted, PPC_LONG_DOUBLES))
		return KLD_REASON("its long double is not this kernel's; give "
				  "it the kernel's -mlong-double and -mabi");
	if (ppc_clash(features, wanted, PPC_VECTORS))
		return KLD_REASON("it passes vectors otherwise than this "
				  "kernel; give it the kernel's -mabi");
	if (ppc_clash(features, wanted, PPC_STRUCTS))
		return KLD_REASON(
		    "it returns small structures otherwise than "
		    "this kernel; give it the kernel's "
		    "-msvr4-struct-return or -maix-struct-return");
	if ((wanted & ~features & KLD_PPC_RELOCATABLE) ||
	    (abi->flags & ~(PPC_FLAG_RELOCATABLE | PPC_HARMLESS_FLAGS)))
		return KLD_REASON("it has e_flags that this kernel lacks, such "
				  "as -mrelocatable's; build it as the kernel "
				  "is built");
	return NULL;
}

#endif
