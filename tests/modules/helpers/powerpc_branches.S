/* Branches to the kernel that no compiler's test is sure to have. */

	.section .rodata
word:	.asciz	"seven.."

	.text
/* This gives 7, by a conditional branch to strlen(). */
	.globl	short_branch
	.type	short_branch, @function
short_branch:
	lis	%r3, word@ha
	addi	%r3, %r3, word@l
	cmpw	%r3, %r3
	beq+	strlen
	li	%r3, -1
	blr

/* This gives 7 if r0, r11 and r12 outlive a call to a helper, as gcc expects. */
	.globl	keeps_registers
	.type	keeps_registers, @function
keeps_registers:
	stwu	%r1, -32(%r1)
	mflr	%r10
	li	%r0, 3
	li	%r12, 4
	addi	%r11, %r1, 32
	bl	_savefpr_31
	mtlr	%r10
	addi	%r1, %r1, 32
	subf	%r3, %r1, %r11
	add	%r3, %r3, %r0
	add	%r3, %r3, %r12
	blr

	.section .note.GNU-stack, ""
