/*
 * Whether a RISC-V object can run in this kernel. Its e_flags say how floats
 * are passed, whether it has only 16 registers, and which order of memory it
 * relies on. A kernel's features are the flags that it was compiled with.
 */
#ifndef RISCV_ABI_H
#define RISCV_ABI_H

#include "../../sys/kobj/howto.h"

#define KLD_RISCV_SINGLE 0x02U
#define KLD_RISCV_DOUBLE 0x04U
#define KLD_RISCV_FLOATS 0x06U /* quad; and the mask of the three */
#define KLD_RISCV_E	 0x08U
/* A port may add this one, if its CPU orders all stores. */
#define KLD_RISCV_TSO	 0x10U

#define RV_KNOWN_FLAGS 0x1fU

/* The compiler that builds the loader also builds the kernel. */
#if defined(__riscv) && !defined(KLD_CROSS)
#if defined(__riscv_float_abi_single)
#define RV_KERNEL_FLOATS KLD_RISCV_SINGLE
#elif defined(__riscv_float_abi_double)
#define RV_KERNEL_FLOATS KLD_RISCV_DOUBLE
#elif defined(__riscv_float_abi_quad)
#define RV_KERNEL_FLOATS KLD_RISCV_FLOATS
#else
#define RV_KERNEL_FLOATS 0U
#endif
#ifdef __riscv_abi_rve
#define RV_KERNEL_E KLD_RISCV_E
#else
#define RV_KERNEL_E 0U
#endif
#ifdef __riscv_ztso
#define RV_KERNEL_TSO KLD_RISCV_TSO
#else
#define RV_KERNEL_TSO 0U
#endif
#define CPU_KERNEL_FEATURES (RV_KERNEL_FLOATS | RV_KERNEL_E | RV_KERNEL_TSO)
#endif

#define CPU_CHECKS_ABI
static inline const char *
cpu_check_abi(const struct kld_abi *abi, unsigned features)
{
	unsigned differences = abi->flags ^ features;

	if (differences & KLD_RISCV_FLOATS)
		return KLD_REASON("its float ABI is not this kernel's; "
				  "build it with the kernel's -mabi");
	if (differences & KLD_RISCV_E)
		return KLD_REASON(
		    "one of it and this kernel is built for RVE's 16 "
		    "registers; build it with the kernel's -march and -mabi");
	if (differences & abi->flags & KLD_RISCV_TSO)
		return KLD_REASON("it relies on total store ordering, and this "
				  "kernel does not; build it without Ztso");
	if (abi->flags & ~RV_KNOWN_FLAGS)
		return KLD_REASON(
		    "its e_flags name another calling convention; "
		    "build it as the kernel is built");
	return NULL;
}

#if KLD_WORD_BITS == 32
#define RV_ABI "ilp32"
#else
#define RV_ABI "lp64"
#endif

#define CPU_MODELS                                       \
	{ RV_ABI, 0 }, { RV_ABI "f", KLD_RISCV_SINGLE }, \
	    { RV_ABI "d", KLD_RISCV_DOUBLE }, { RV_ABI "e", KLD_RISCV_E },
#define cpu_features_of(abi) ((abi)->flags & RV_KNOWN_FLAGS)
#define CPU_CONVENTIONS	     KLD_RISCV_TSO

#endif
