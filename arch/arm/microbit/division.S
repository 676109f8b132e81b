/* The EABI's divisions that give a remainder too, for a CPU with only Thumb. */
#define FUNCTION(name)	.global name; .type name, %function; name:

	.syntax	unified
	.thumb
	.text

/* The quotient comes back in r0, and the remainder in r1. */
	.macro	divmod32 worker
	push	{r2, lr}
	mov	r2, sp
	bl	\worker
	pop	{r1, pc}
	.endm

/* The quotient comes back in r0 and r1, and the remainder in r2 and r3. */
	.macro	divmod64 worker
	push	{r4, lr}
	sub	sp, #16
	add	r4, sp, #8
	str	r4, [sp]
	bl	\worker
	add	sp, #8
	pop	{r2-r4, pc}
	.endm

FUNCTION(__aeabi_uidivmod)
	divmod32 __udivmodsi4
FUNCTION(__aeabi_idivmod)
	divmod32 __divmodsi4
FUNCTION(__aeabi_uldivmod)
	divmod64 __udivmoddi4
FUNCTION(__aeabi_ldivmod)
	divmod64 __divmoddi4
