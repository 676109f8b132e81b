/*
 * What a port can say of an ARM or AArch64 CPU, in kld_port.features. Another
 * CPU that has any defines them in its own folder.
 */
#ifndef KOBJ_FEATURES_H
#define KOBJ_FEATURES_H

#define KLD_ARM_THUMB	   0x001U /* BX and the Thumb state */
#define KLD_ARM_BLX	   0x002U /* BLX, and loads of pc that switch state */
#define KLD_ARM_LONG_BL	   0x004U /* Thumb's BL reaches 16 MiB, not 4 */
#define KLD_ARM_THUMB2	   0x008U
#define KLD_ARM_THUMB_ONLY 0x010U
#define KLD_ARM_BE8	   0x020U /* big-endian data, little-endian code */

/* A kernel that is compiled for one of these need not set it. */
#define KLD_ARM_DSP	  0x040U
#define KLD_ARM_V6	  0x080U
#define KLD_ARM_V7	  0x100U
#define KLD_ARM_V8	  0x200U
#define KLD_ARM_FPU	  0x400U
#define KLD_ARM_R_PROFILE 0x800U

/*
 * The calling conventions that the kernel's exports follow. The compiler that
 * builds the loader supplies its own, so a port sets one only to add another.
 */
#define KLD_ARM_EABI	    0x1000U
#define KLD_ARM_OLD_ABI	    0x2000U
#define KLD_ARM_CORE_FLOATS 0x4000U /* -mfloat-abi=soft or softfp */
#define KLD_ARM_VFP_FLOATS  0x8000U /* -mfloat-abi=hard */

/* Text cannot be read as data, so a stub must hold no literal. */
#define KLD_ARM_EXECUTE_ONLY 0x10000U

#define KLD_ARMV4  0U
#define KLD_ARMV4T KLD_ARM_THUMB
#define KLD_ARMV5  (KLD_ARMV4T | KLD_ARM_BLX | KLD_ARM_DSP)
#define KLD_ARMV6  (KLD_ARMV5 | KLD_ARM_V6)
#define KLD_ARMV7                                                    \
	(KLD_ARMV6 | KLD_ARM_LONG_BL | KLD_ARM_THUMB2 | KLD_ARM_V7 | \
	    KLD_ARM_FPU)
#define KLD_ARMV8 (KLD_ARMV7 | KLD_ARM_V8)

#define KLD_ARMV6M	(KLD_ARM_THUMB | KLD_ARM_LONG_BL | KLD_ARM_THUMB_ONLY)
#define KLD_ARMV7M	(KLD_ARMV6M | KLD_ARM_THUMB2 | KLD_ARM_V7)
#define KLD_ARMV7EM	(KLD_ARMV7M | KLD_ARM_DSP)
#define KLD_ARMV8M_BASE (KLD_ARMV6M | KLD_ARM_V8)
#define KLD_ARMV8M_MAIN (KLD_ARMV7M | KLD_ARM_V8)

#define KLD_AARCH64_ERRATUM_843419 0x01U /* Cortex-A53 */

#endif
