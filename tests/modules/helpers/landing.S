/*
 * A whole AArch64 program, too large for the reference kernel. With BTI on, it
 * calls a local function that has no landing pad, from over 128 MiB away, and
 * exits with its result. It then tries the same with no pad between.
 */
#define RAM	0x40000000
#define GUARDED (1 << 50)
#define BLOCK	0x401			/* valid, and accessed */

	.section .text.start, "ax"
	adr	x0, vectors
	msr	vbar_el1, x0
	adr	x0, table
	msr	ttbr0_el1, x0
	mov	x0, #0xff		/* normal memory */
	msr	mair_el1, x0
	mov	x0, #25			/* 39 bits of address */
	msr	tcr_el1, x0
	mrs	x0, sctlr_el1
	orr	x0, x0, #1		/* the MMU */
	msr	sctlr_el1, x0
	isb
	mov	x19, #1
	bl	unpadded
	ldr	x16, =unpadded
	blr	x16
	mov	x19, #2

/* The status is 42 only if the first call returned and the second faulted. */
exit:	adr	x1, request
	str	x19, [x1, #8]
	mov	x0, #0x18		/* SYS_EXIT */
	hlt	#0xf000
	.ltorg
	.balign	8
request:
	.quad	0x20026, 0		/* ADP_Stopped_ApplicationExit */

	.balign	4096
table:	.quad	0, RAM | GUARDED | BLOCK
	.balign	2048
vectors:
	.skip	0x200
	b	exit

	.section .gap, "ax", %nobits
	.skip	129 << 20

	.section .text.unpadded, "ax"
	.type	unpadded, %function
unpadded:
	add	x19, x19, #41
	ret

	.section .note.GNU-stack, ""
