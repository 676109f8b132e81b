/* Branches to the kernel that no compiler's test is sure to have. */

	.section .rodata
word:	.asciz	"seven.."

	.text
	.balign	4
/* This gives 7, by a BRA to strlen(). GNU as writes one only by .reloc. */
	.globl	short_branch
	.type	short_branch, @function
short_branch:
	mov.l	1f, r4
	.reloc	., R_SH_IND12W, strlen - 4
	.short	0xa000
	 nop
	.balign	4
1:	.long	word

	.section .note.GNU-stack, ""
