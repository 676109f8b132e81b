/* Branches to the kernel that no compiler's test is sure to have. */

	.section .rodata
word:	.asciz	"seven.."

	.text
/* This gives 7, by a call of 16 bits to strlen(). */
	.globl	short_branch
	.type	short_branch, @function
short_branch:
	pea	word
	bsr.w	strlen
	addq.l	#4, %sp
	rts

	.section .note.GNU-stack, ""
