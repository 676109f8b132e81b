/* The EABI's divisions that give a remainder too, which C cannot express. */
#define FUNCTION(name)	.global name; .type name, %function; name:

	.syntax	unified
	.text
	.arm

/* The quotient comes back in r0, and the remainder in r1. */
	.macro	divmod32 worker
	push	{r2, lr}
	mov	r2, sp
	bl	\worker
	pop	{r1, lr}
	bx	lr
	.endm

/* The quotient comes back in r0 and r1, and the remainder in r2 and r3. */
	.macro	divmod64 worker
	push	{r0-r2, lr}
	push	{r0-r1}
	add	ip, sp, #8
	str	ip, [sp]
	bl	\worker
	add	sp, sp, #8
	pop	{r2, r3, ip, lr}
	bx	lr
	.endm

FUNCTION(__aeabi_uidivmod)
	divmod32 __udivmodsi4
FUNCTION(__aeabi_idivmod)
	divmod32 __divmodsi4
FUNCTION(__aeabi_uldivmod)
	divmod64 __udivmoddi4
FUNCTION(__aeabi_ldivmod)
	divmod64 __divmoddi4
