/*
 * Whether an ARM object can run in this kernel. Its e_flags name the ABI, and
 * its build attributes the architecture and how floats are passed. The rules
 * are those by which ld refuses to link two objects, and the CPU must also
 * have every instruction that the object may use.
 */
#ifndef ARM_ABI_H
#define ARM_ABI_H

#include <kobj/features.h>

#include "../../sys/kobj/howto.h"

#define EF_ARM_EABI_VERSION(flags) ((flags) >> 24)
#define EF_ARM_BE8		   0x00800000U
/* The old ABI's flags for 26-bit addresses, and for floats in FPA registers. */
#define EF_ARM_APCS_26		   0x00000008U
#define EF_ARM_APCS_FLOAT	   0x00000010U

/* The EABI may have the OSABI 64, and the old ABI has 97. FDPIC's is 65. */
#define CPU_TAKES_OSABI(os) ((os) == 64 || (os) == 97)

#define CPU_ATTRIBUTES_TYPE   0x70000003U
#define CPU_ATTRIBUTES_VENDOR "aeabi"
#define cpu_tag_is_text(tag) \
	((tag) == 4 || (tag) == 5 || ((tag) > 32 && (tag) % 2 != 0))

enum {
	TAG_CPU_ARCH = 6,
	TAG_PROFILE = 7,
	TAG_ARM_ISA = 8,
	TAG_THUMB_ISA = 9,
	TAG_FP_ARCH = 10,
	TAG_R9_USE = 14,
	TAG_FP_NUMBER_MODEL = 23,
	TAG_VFP_ARGS = 28,
	TAG_WMMX_ARGS = 29,
	TAG_DSP_EXTENSION = 46
};

enum { R9_IS_STATIC_BASE = 1 };
enum { ARGS_IN_CORE, ARGS_IN_VFP, ARGS_CUSTOM, ARGS_WITHOUT_FLOATS };
enum { ARCH_V4 = 1, ARCH_V7 = 10 };

/* The compiler that builds the loader also builds the kernel. */
#if defined(__arm__) && !defined(KLD_CROSS)
#ifdef __ARM_EABI__
#define ARM_KERNEL_ABI KLD_ARM_EABI
#else
#define ARM_KERNEL_ABI KLD_ARM_OLD_ABI
#endif
#ifdef __ARM_PCS_VFP
#define ARM_KERNEL_FLOATS KLD_ARM_VFP_FLOATS
#else
#define ARM_KERNEL_FLOATS KLD_ARM_CORE_FLOATS
#endif
#ifdef __ARM_FP
#define ARM_KERNEL_FPU KLD_ARM_FPU
#else
#define ARM_KERNEL_FPU 0U
#endif
#ifdef __ARM_FEATURE_DSP
#define ARM_KERNEL_DSP KLD_ARM_DSP
#else
#define ARM_KERNEL_DSP 0U
#endif
#if __ARM_ARCH_PROFILE == 'R'
#define ARM_KERNEL_PROFILE KLD_ARM_R_PROFILE
#else
#define ARM_KERNEL_PROFILE 0U
#endif
/* An M profile CPU cannot be any other, so its port need say nothing. */
#if __ARM_ARCH_PROFILE == 'M'
#define ARM_KERNEL_ARCH (__ARM_ARCH_ISA_THUMB == 2 ? KLD_ARMV7M : KLD_ARMV6M)
#else
#define ARM_KERNEL_ARCH                       \
	((__ARM_ARCH >= 6 ? KLD_ARM_V6 : 0) | \
	    (__ARM_ARCH >= 7 ? KLD_ARM_V7 : 0) | ARM_KERNEL_PROFILE)
#endif
#define CPU_KERNEL_FEATURES                                    \
	(ARM_KERNEL_ABI | ARM_KERNEL_FLOATS | ARM_KERNEL_FPU | \
	    ARM_KERNEL_DSP | ARM_KERNEL_ARCH |                 \
	    (__ARM_ARCH >= 8 ? KLD_ARM_V8 : 0))
#else
#define CPU_KERNEL_FEATURES 0U
#endif

/* A small build for an M profile CPU leaves out the ARM instruction set. */
#define ARM_HAS_ARM_STATE \
	(KLD_CONFIG_RARE || !(CPU_KERNEL_FEATURES & KLD_ARM_THUMB_ONLY))

/* Only Thumb without MOVW builds an address a byte at a time. */
#define ARM_HAS_BYTE_MOVES \
	(KLD_CONFIG_RARE || !(CPU_KERNEL_FEATURES & KLD_ARM_THUMB2))

/* What the compiler knows of a feature folds away the test. */
KLD_ALWAYS_INLINE bool
arm_has(unsigned features, unsigned feature)
{
	return (CPU_KERNEL_FEATURES & feature) || (features & feature);
}

/*
 * The features that an object's instructions need. ARMv4T needs none, since
 * V4BX replaces its one new instruction, and Thumb functions are found apart.
 */
static inline unsigned
arm_needs(const struct kld_abi *abi)
{
	enum {
		V5 = KLD_ARM_THUMB | KLD_ARM_BLX,
		V6T2 = KLD_ARMV6 | KLD_ARM_THUMB2,
		M = KLD_ARM_THUMB | KLD_ARM_LONG_BL,
		V7M = M | KLD_ARM_THUMB2 | KLD_ARM_V7,
		V8A = V6T2 | KLD_ARM_V7 | KLD_ARM_V8
	};
	/* Tag_CPU_arch is the index. An unknown one counts as the last. */
	static const unsigned short needs[] = { 0, 0, 0, V5, KLD_ARMV5,
		KLD_ARMV5, KLD_ARMV6, KLD_ARMV6, V6T2, KLD_ARMV6, V7M, M, M,
		V7M | KLD_ARM_DSP, V8A, V8A, M | KLD_ARM_V8, V7M | KLD_ARM_V8,
		V8A, V8A, V8A, V7M | KLD_ARM_V8, V8A };
	const unsigned char *tags = abi->attributes;
	unsigned arch = tags[TAG_CPU_ARCH];

	return needs[arch < KLD_COUNT_OF(needs) ? arch :
						  KLD_COUNT_OF(needs) - 1] |
	    (tags[TAG_FP_ARCH] != 0 ? KLD_ARM_FPU : 0) |
	    (tags[TAG_DSP_EXTENSION] != 0 ? KLD_ARM_DSP : 0);
}

#define ARM_LACKS(what, feature)                                               \
	KLD_REASON("it is built for " what ", which this CPU lacks; build it " \
		   "for this CPU or, if the port has understated the CPU, "    \
		   "set " feature " in its features")

static inline const char *
arm_check_cpu(const struct kld_abi *abi, unsigned features)
{
	unsigned profile = abi->attributes[TAG_PROFILE];
	unsigned lacking = arm_needs(abi) & ~features;

	if (arm_has(features, KLD_ARM_THUMB_ONLY)) {
		if (profile == 'A' || profile == 'R' || profile == 'S')
			return KLD_REASON(
			    "it is built for an A or R profile CPU, and "
			    "this is an M profile one; build it with the "
			    "kernel's -mcpu");
	} else if (arm_has(features, KLD_ARM_V7) &&
	    (profile == 'M' ||
		profile ==
		    (arm_has(features, KLD_ARM_R_PROFILE) ? 'A' : 'R'))) {
		return KLD_REASON(
		    "it is built for another profile (A, R or M) than "
		    "this CPU's; build it with the kernel's -mcpu or, if the "
		    "port has misstated the CPU, set KLD_ARM_R_PROFILE or "
		    "KLD_ARMV7M in its features");
	}
	if (!KLD_CONFIG_MESSAGES || lacking == 0)
		return lacking ? "" : NULL;
	if (lacking & KLD_ARM_V8)
		return ARM_LACKS("ARMv8", "KLD_ARM_V8");
	if (lacking & (KLD_ARM_V7 | KLD_ARM_THUMB2))
		return ARM_LACKS("ARMv7 or Thumb-2", "KLD_ARMV7 or KLD_ARMV7M");
	if (lacking & KLD_ARM_LONG_BL)
		return ARM_LACKS("ARMv6-M", "KLD_ARMV6M");
	if (lacking & KLD_ARM_V6)
		return ARM_LACKS("ARMv6", "KLD_ARMV6");
	if (lacking & (KLD_ARM_THUMB | KLD_ARM_BLX))
		return ARM_LACKS("ARMv5", "KLD_ARMV5");
	if (lacking & KLD_ARM_DSP)
		return ARM_LACKS("the DSP instructions of ARMv5TE and ARMv7E-M",
		    "KLD_ARM_DSP");
	return ARM_LACKS("a floating-point unit", "KLD_ARM_FPU");
}

/* A kernel whose features name neither of two conventions allows both. */
KLD_ALWAYS_INLINE bool
arm_allows(unsigned features, unsigned wanted, unsigned other)
{
	return arm_has(features, wanted) || !arm_has(features, other);
}

static inline const char *
arm_check_old_abi(const struct kld_abi *abi, unsigned features)
{
	if (!arm_allows(features, KLD_ARM_OLD_ABI, KLD_ARM_EABI))
		return KLD_REASON(
		    "it is built for the old ABI, and this kernel "
		    "for the EABI; build it without -mabi=apcs-gnu");
	if (abi->flags & (EF_ARM_APCS_26 | EF_ARM_APCS_FLOAT))
		return KLD_REASON("it passes floats in FPA registers, or has "
				  "26-bit addresses; build it with "
				  "-mfloat-abi=soft");
	return NULL;
}

/* An object that uses no floats at all suits either way of passing them. */
static inline const char *
arm_check_eabi(const struct kld_abi *abi, unsigned features)
{
	const unsigned char *tags = abi->attributes;
	unsigned version = EF_ARM_EABI_VERSION(abi->flags);
	unsigned args = tags[TAG_FP_NUMBER_MODEL] ? tags[TAG_VFP_ARGS] :
						    ARGS_WITHOUT_FLOATS;

	if (!arm_allows(features, KLD_ARM_EABI, KLD_ARM_OLD_ABI))
		return KLD_REASON(
		    "it is built for the EABI, and this kernel for "
		    "the old ABI; build it with -mabi=apcs-gnu");
	if (args == ARGS_IN_VFP &&
	    !arm_allows(features, KLD_ARM_VFP_FLOATS, KLD_ARM_CORE_FLOATS))
		return KLD_REASON("it passes floats in VFP registers, and this "
				  "kernel does not; build it with "
				  "-mfloat-abi=soft or softfp");
	if (args == ARGS_IN_CORE &&
	    !arm_allows(features, KLD_ARM_CORE_FLOATS, KLD_ARM_VFP_FLOATS))
		return KLD_REASON(
		    "it passes floats in core registers, and this "
		    "kernel in VFP registers; build it with "
		    "-mfloat-abi=hard");
	if ((version != 4 && version != 5) || args == ARGS_CUSTOM ||
	    tags[TAG_WMMX_ARGS] != 0 || tags[TAG_R9_USE] == R9_IS_STATIC_BASE)
		return KLD_REASON(
		    "it has another calling convention: an early "
		    "EABI, arguments in iWMMXt or custom registers, "
		    "or r9 as a static base; build it as the kernel "
		    "is built");
	return NULL;
}

#define CPU_CHECKS_ABI
static inline const char *
cpu_check_abi(const struct kld_abi *abi, unsigned features)
{
	const char *reason = EF_ARM_EABI_VERSION(abi->flags) == 0 ?
	    arm_check_old_abi(abi, features) :
	    arm_check_eabi(abi, features);

	return reason ? reason : arm_check_cpu(abi, features);
}

/*
 * An object for ARMv4T suits ARMv4 only if each BX has a V4BX relocation, which
 * clang does not write. One without attributes may have a BX or a BLX too.
 */
#define CPU_VETTED_UNIT 4U
#define cpu_must_vet(abi, features)                              \
	(KLD_CONFIG_RARE && !arm_has(features, KLD_ARM_THUMB) && \
	    (abi)->attributes[TAG_CPU_ARCH] != ARCH_V4)

static inline const char *
cpu_vet(const unsigned char *bytes)
{
	if ((kld_get(bytes, CPU_VETTED_UNIT) & 0x0fffffd0) != 0x012fff10)
		return NULL;
	return ARM_LACKS("an architecture with BX or BLX",
	    "KLD_ARMV4T or more");
}

#define CPU_CONVENTIONS                                         \
	(KLD_ARM_EABI | KLD_ARM_OLD_ABI | KLD_ARM_CORE_FLOATS | \
	    KLD_ARM_VFP_FLOATS)

/* A big-endian kernel from ARMv6 on is taken to be BE8. */
#define CPU_MODELS                                                     \
	{ "armv4", KLD_ARMV4 }, { "armv4t", KLD_ARMV4T },              \
	    { "armv5", KLD_ARMV5 },                                    \
	    { "armv6", KLD_ARMV6 | KLD_ARM_FPU | KLD_ARM_BE8 },        \
	    { "armv7", KLD_ARMV7 | KLD_ARM_BE8 },                      \
	    { "armv7r", KLD_ARMV7 | KLD_ARM_R_PROFILE | KLD_ARM_BE8 }, \
	    { "armv8", KLD_ARMV8 | KLD_ARM_BE8 },                      \
	    { "armv6m", KLD_ARMV6M | KLD_ARM_BE8 },                    \
	    { "armv7m", KLD_ARMV7M | KLD_ARM_BE8 },                    \
	    { "armv7em", KLD_ARMV7EM | KLD_ARM_FPU | KLD_ARM_BE8 },    \
	    { "armv8m.base", KLD_ARMV8M_BASE | KLD_ARM_BE8 },          \
	    { "armv8m.main",                                           \
		    KLD_ARMV8M_MAIN | KLD_ARM_DSP | KLD_ARM_FPU |      \
			KLD_ARM_BE8 },

/* Even an ARMv4 object is given BX, since it may call Thumb code. */
static inline unsigned
cpu_features_of(const struct kld_abi *abi)
{
	const unsigned char *tags = abi->attributes;
	unsigned features = arm_needs(abi) | KLD_ARM_THUMB;
	bool m_profile = tags[TAG_PROFILE] == 'M' ||
	    (tags[TAG_CPU_ARCH] != ARCH_V7 && (features & KLD_ARM_LONG_BL));

	if (m_profile)
		features |= KLD_ARM_THUMB_ONLY;
	else if (features & KLD_ARM_V7)
		features |= KLD_ARMV7;
	else if (features & KLD_ARM_THUMB2)
		features |= KLD_ARM_LONG_BL;
	if (tags[TAG_PROFILE] == 'R')
		features |= KLD_ARM_R_PROFILE;
	if (m_profile || (features & KLD_ARM_V6) || (abi->flags & EF_ARM_BE8))
		features |= KLD_ARM_BE8;
	if (!abi->has_code)
		return features;
	if (EF_ARM_EABI_VERSION(abi->flags) == 0)
		return features | KLD_ARM_OLD_ABI;
	if (tags[TAG_FP_NUMBER_MODEL] == 0 ||
	    tags[TAG_VFP_ARGS] == ARGS_WITHOUT_FLOATS)
		return features | KLD_ARM_EABI;
	return features | KLD_ARM_EABI |
	    (tags[TAG_VFP_ARGS] == ARGS_IN_VFP ? KLD_ARM_VFP_FLOATS :
						 KLD_ARM_CORE_FLOATS);
}

#endif
