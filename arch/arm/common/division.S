/*
 * The EABI's divisions that give a remainder too, which C cannot express. They
 * are in the instruction set that the kernel is compiled for.
 */
#include "assembly.h"

	.syntax	unified
	.text
#ifdef __thumb__
	.thumb
#endif

/* On ARMv4T, only BX can return from ARM code to a caller in Thumb. */
	.macro	pop_and_return registers
#ifdef __thumb__
	pop	{\registers, pc}
#else
	pop	{\registers, lr}
	bx	lr
#endif
	.endm

/* The quotient comes back in r0, and the remainder in r1. */
	.macro	divmod32 worker
	push	{r2, lr}
	mov	r2, sp
	bl	\worker
	pop_and_return r1
	.endm

/* The quotient comes back in r0 and r1, and the remainder in r2 and r3. */
	.macro	divmod64 worker
	push	{r4, lr}
	sub	sp, #16
	add	r4, sp, #8
	str	r4, [sp]
	bl	\worker
	add	sp, #8
	pop_and_return r2-r4
	.endm

FUNCTION(__aeabi_uidivmod)
	divmod32 __udivmodsi4
FUNCTION(__aeabi_idivmod)
	divmod32 __divmodsi4
FUNCTION(__aeabi_uldivmod)
	divmod64 __udivmoddi4
FUNCTION(__aeabi_ldivmod)
	divmod64 __divmoddi4
