/* What a SPARC object's e_flags need of the kernel. */
#ifndef SPARC_ABI_H
#define SPARC_ABI_H

/*
 * A port may set these in kld_port.features. Each has the value of its flag
 * in e_flags. The first two say that the kernel runs in a memory model weaker
 * than total store order.
 */
#define KLD_SPARC_PSO	0x001U
#define KLD_SPARC_RMO	0x002U
#define KLD_SPARC_V9	0x100U /* 32-bit code may use V9's instructions */
#define KLD_SPARC_ULTRA 0x200U
#define KLD_SPARC_HAL	0x400U

#define EF_SPARC_MEMORY_MODEL (KLD_SPARC_PSO | KLD_SPARC_RMO)
#define EF_SPARC_ULTRA_3      0x800U

#if !defined(KLD_CROSS) && defined(__sparc_v9__)
#define CPU_KERNEL_FEATURES KLD_SPARC_V9
#endif

#define CPU_CHECKS_ABI
static inline const char *
cpu_check_abi(const struct kld_abi *abi, unsigned features)
{
	const uint32_t ultra = KLD_SPARC_ULTRA | EF_SPARC_ULTRA_3;
	const uint32_t flags = abi->flags, both = flags | features;

	if (flags &
	    ~(EF_SPARC_MEMORY_MODEL | KLD_SPARC_V9 | KLD_SPARC_HAL | ultra))
		return KLD_REASON("its e_flags ask for little-endian data, or "
				  "for something unknown; build it as the "
				  "kernel is built");
	if (KLD_WORD == 4 && (flags & ~features & KLD_SPARC_V9))
		return KLD_REASON("it is V8+ code, which needs a V9 CPU; "
				  "build it with -mcpu=v8");
	if ((both & ultra) && (both & KLD_SPARC_HAL))
		return KLD_REASON(
		    "code for an UltraSPARC and code for a HAL "
		    "CPU cannot be mixed; build it with -mcpu=v9");
	if ((flags & EF_SPARC_MEMORY_MODEL) <
	    (features & EF_SPARC_MEMORY_MODEL))
		return KLD_REASON("it needs a stronger memory model than the "
				  "kernel runs in; build it as the kernel is "
				  "built");
	return NULL;
}

#define CPU_MODELS                                            \
	{ "v8", 0 }, { "v9", KLD_SPARC_V9 },                  \
	    { "v9-rmo", KLD_SPARC_V9 | KLD_SPARC_RMO },       \
	    { "ultrasparc", KLD_SPARC_V9 | KLD_SPARC_ULTRA }, \
	    { "hal", KLD_SPARC_V9 | KLD_SPARC_HAL },
#define cpu_features_of(abi) ((abi)->flags & KLD_SPARC_V9)

#endif
