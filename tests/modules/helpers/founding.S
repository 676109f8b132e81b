/* Each kind of branch to the kernel that R_ARM_PC24 stands for. */
	.text
	.globl	branch, branch_if, call_if

/* The length of a string, by a tail branch. */
branch:	adr	r0, five
	b	strlen

/* That length if r0 is 1, or else -1. */
branch_if:
	cmp	r0, #1
	adr	r0, five
	beq	strlen
	mvn	r0, #0
	mov	pc, lr

/* Likewise, plus 100 that waits in a register which the stub must not use. */
call_if:
	push	{r4, lr}
	mov	r4, #100
	cmp	r0, #1
	mvn	r0, #0
	adreq	r0, five
	bleq	strlen
	add	r0, r0, r4
	pop	{r4, pc}

five:	.asciz	"shark"
	.balign	4

	.section .note.GNU-stack, ""
