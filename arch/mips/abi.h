/*
 * Whether a MIPS object can run in this kernel. Its e_flags name the ABI and
 * the instruction set, and an attribute says how floats are passed. The rules
 * are those by which ld objects to linking two files, and the CPU must also
 * have the object's instruction set.
 */
#ifndef MIPS_ABI_H
#define MIPS_ABI_H

#include "../../sys/kobj/howto.h"

/*
 * These are the features. The compiler that builds the loader supplies its own,
 * so a port sets one only for a CPU that has more than the kernel uses.
 */
#define KLD_MIPS_II	 0x001U
#define KLD_MIPS_64_BITS 0x002U /* as MIPS III has */
#define KLD_MIPS_IV	 0x004U /* and MIPS V */
#define KLD_MIPS_R1	 0x008U
#define KLD_MIPS_R2	 0x010U
#define KLD_MIPS_R6	 0x020U /* it lacks some of what the others have */

#define KLD_MIPS_LEGACY_NAN   0x0100U
#define KLD_MIPS_2008_NAN     0x0200U
#define KLD_MIPS_SOFT_FLOAT   0x0400U
#define KLD_MIPS_SINGLE_FLOAT 0x0800U
#define KLD_MIPS_FP32	      0x1000U /* and the hard floats of n64 */
#define KLD_MIPS_FP64	      0x2000U
/* The kernel calls through a pointer only by $t9, and keeps nothing in $gp. */
#define KLD_MIPS_ABICALLS     0x4000U

#define KLD_MIPS3    (KLD_MIPS_II | KLD_MIPS_64_BITS)
#define KLD_MIPS4    (KLD_MIPS3 | KLD_MIPS_IV)
#define KLD_MIPS32   (KLD_MIPS_II | KLD_MIPS_R1)
#define KLD_MIPS64   (KLD_MIPS4 | KLD_MIPS_R1)
#define KLD_MIPS32R2 (KLD_MIPS32 | KLD_MIPS_R2)
#define KLD_MIPS64R2 (KLD_MIPS64 | KLD_MIPS_R2)
#define KLD_MIPS32R6 (KLD_MIPS32R2 | KLD_MIPS_R6)
#define KLD_MIPS64R6 (KLD_MIPS64R2 | KLD_MIPS_R6)

#define MIPS_NANS	(KLD_MIPS_LEGACY_NAN | KLD_MIPS_2008_NAN)
#define MIPS_FPXX	(KLD_MIPS_FP32 | KLD_MIPS_FP64)
#define MIPS_FLOATS	(KLD_MIPS_SOFT_FLOAT | KLD_MIPS_SINGLE_FLOAT | MIPS_FPXX)
#define CPU_CONVENTIONS (MIPS_NANS | MIPS_FLOATS | KLD_MIPS_ABICALLS)

#define EF_MIPS_ABICALLS   0x00000006U /* PIC, or calls PIC */
#define EF_MIPS_NAN2008	   0x00000400U
#define EF_MIPS_OTHER_ABI  0x0000e020U /* n32, o64 or an EABI */
#define EF_MIPS_COMPRESSED 0x06000000U /* MIPS16 or microMIPS */

#define CPU_ATTRIBUTES_TYPE   0x6ffffff5U
#define CPU_ATTRIBUTES_VENDOR "gnu"
#define cpu_tag_is_text(tag)  ((tag) % 2 != 0)
#define TAG_MIPS_ABI_FP	      4

#if defined(__mips__) && !defined(KLD_CROSS)
#if __mips >= 32
#define MIPS_KERNEL_ISA                                \
	((__mips == 64 ? KLD_MIPS64 : KLD_MIPS32) |    \
	    (__mips_isa_rev >= 2 ? KLD_MIPS_R2 : 0U) | \
	    (__mips_isa_rev >= 6 ? KLD_MIPS_R6 : 0U))
#else
#define MIPS_KERNEL_ISA (KLD_MIPS4 >> (4 - __mips))
#endif
#ifdef __mips_nan2008
#define MIPS_KERNEL_NAN KLD_MIPS_2008_NAN
#else
#define MIPS_KERNEL_NAN KLD_MIPS_LEGACY_NAN
#endif
#if defined(__mips_soft_float)
#define MIPS_KERNEL_FLOATS KLD_MIPS_SOFT_FLOAT
#elif defined(__mips_single_float)
#define MIPS_KERNEL_FLOATS KLD_MIPS_SINGLE_FLOAT
#elif KLD_WORD_BITS == 64 || __mips_fpr == 32
#define MIPS_KERNEL_FLOATS KLD_MIPS_FP32
#else
#define MIPS_KERNEL_FLOATS (__mips_fpr == 64 ? KLD_MIPS_FP64 : MIPS_FPXX)
#endif
#ifdef __mips_abicalls
#define MIPS_KERNEL_CALLS KLD_MIPS_ABICALLS
#else
#define MIPS_KERNEL_CALLS 0U
#endif
#define CPU_KERNEL_FEATURES                                       \
	(MIPS_KERNEL_ISA | MIPS_KERNEL_NAN | MIPS_KERNEL_FLOATS | \
	    MIPS_KERNEL_CALLS)
#endif

/* The instructions that an object needs, and each convention that it suits. */
static inline unsigned
cpu_features_of(const struct kld_abi *abi)
{
	static const unsigned char sets[16] = { 0, KLD_MIPS_II, KLD_MIPS3,
		KLD_MIPS4, KLD_MIPS4, KLD_MIPS32, KLD_MIPS64, KLD_MIPS32R2,
		KLD_MIPS64R2, KLD_MIPS32R6, KLD_MIPS64R6 };
	static const unsigned short floats[8] = { MIPS_FLOATS, KLD_MIPS_FP32,
		KLD_MIPS_SINGLE_FLOAT, KLD_MIPS_SOFT_FLOAT, 0, MIPS_FPXX,
		KLD_MIPS_FP64, KLD_MIPS_FP64 };
	unsigned tag = abi->attributes[TAG_MIPS_ABI_FP];

	return sets[abi->flags >> 28] | (tag < 8 ? floats[tag] : 0U) |
	    (abi->flags & EF_MIPS_ABICALLS ? KLD_MIPS_ABICALLS : 0U) |
	    (abi->flags & EF_MIPS_NAN2008 ? KLD_MIPS_2008_NAN :
					    KLD_MIPS_LEGACY_NAN);
}

#define CPU_CHECKS_ABI
static inline const char *
cpu_check_abi(const struct kld_abi *abi, unsigned features)
{
	const unsigned last_set = 10;
	unsigned own = cpu_features_of(abi);

	if (abi->flags & EF_MIPS_OTHER_ABI)
		return KLD_REASON("it is built for n32, o64 or an EABI; "
				  "build it with the kernel's -mabi");
	if (abi->flags & EF_MIPS_COMPRESSED)
		return KLD_REASON("it has MIPS16 or microMIPS code; build it "
				  "with -mno-mips16 -mno-micromips");
	if (abi->flags >> 28 > last_set ||
	    (own & ~features & ~CPU_CONVENTIONS) ||
	    ((own ^ features) & KLD_MIPS_R6))
		return KLD_REASON(
		    "it is built for an instruction set that this "
		    "CPU lacks; build it with the kernel's -march");
	if (!(own & features & MIPS_NANS))
		return KLD_REASON("it encodes NaN otherwise than this kernel; "
				  "build it with the kernel's -mnan");
	if (!(own & features & MIPS_FLOATS))
		return KLD_REASON(
		    "it passes floats otherwise than this kernel; "
		    "build it with the kernel's -msoft-float, "
		    "-mhard-float or -mfp option");
	if (own & ~features & KLD_MIPS_ABICALLS)
		return KLD_REASON(
		    "it is built with -mabicalls, and this kernel does not set "
		    "$t9 when it calls through a pointer; build it with "
		    "-mno-abicalls -fno-pic");
	return NULL;
}

#define CPU_MODELS                                                        \
	{ "mips1", 0 }, { "mips2", KLD_MIPS_II }, { "mips3", KLD_MIPS3 }, \
	    { "mips4", KLD_MIPS4 }, { "mips32", KLD_MIPS32 },             \
	    { "mips32r2", KLD_MIPS32R2 }, { "mips32r6", KLD_MIPS32R6 },   \
	    { "mips64", KLD_MIPS64 }, { "mips64r2", KLD_MIPS64R2 },       \
	    { "mips64r6", KLD_MIPS64R6 },

#endif
