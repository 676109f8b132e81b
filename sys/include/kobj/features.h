/* What a port can say of its CPU, in kld_port.features. */
#ifndef KOBJ_FEATURES_H
#define KOBJ_FEATURES_H

#define KLD_ARM_THUMB	   0x01U /* BX and the Thumb state */
#define KLD_ARM_BLX	   0x02U /* BLX, and loads of pc that switch state */
#define KLD_ARM_LONG_BL	   0x04U /* Thumb's BL reaches 16 MiB, not 4 */
#define KLD_ARM_THUMB2	   0x08U
#define KLD_ARM_THUMB_ONLY 0x10U
#define KLD_ARM_BE8	   0x20U /* big-endian data, little-endian code */

#define KLD_ARMV4  0U
#define KLD_ARMV4T KLD_ARM_THUMB
#define KLD_ARMV5  (KLD_ARMV4T | KLD_ARM_BLX)
#define KLD_ARMV7  (KLD_ARMV5 | KLD_ARM_LONG_BL | KLD_ARM_THUMB2)
#define KLD_ARMV6M (KLD_ARM_THUMB | KLD_ARM_LONG_BL | KLD_ARM_THUMB_ONLY)
#define KLD_ARMV7M (KLD_ARMV6M | KLD_ARM_THUMB2)

#define KLD_AARCH64_ERRATUM_843419 0x01U /* Cortex-A53 */

#endif
