/*
 * V7 has no instruction to multiply or divide, so its code calls these. Linux
 * keeps them in the C library. This machine's CPU has the instructions.
 */
#ifndef __arch64__
	/* The high word of the product goes in %o1. */
	.macro	multiply name, instruction
	.globl	\name
\name:	\instruction %o0, %o1, %o0
	retl
	 rd	%y, %o1
	.endm

	/* The dividend's high word is in %y. */
	.macro	divide name, instruction, signed, remainder
	.globl	\name
\name:	sra	%o0, 31, %o2
	and	%o2, -\signed, %o2
	wr	%o2, %y
	\instruction %o0, %o1, %o2
	.if	\remainder
	smul	%o2, %o1, %o2
	sub	%o0, %o2, %o2
	.endif
	retl
	 mov	%o2, %o0
	.endm

	multiply .mul, smul
	multiply .umul, umul
	divide	.div, sdiv, 1, 0
	divide	.udiv, udiv, 0, 0
	divide	.rem, sdiv, 1, 1
	divide	.urem, udiv, 0, 1
#endif
