/* Branches to the kernel, which only assembly has. Each gives 7. */

	.section .rodata
word:	.asciz	"seven.."

	.text
	.globl	by_br
	.ent	by_br
by_br:	ldgp	$29, 0($27)
	.prologue 1
	lda	$16, word
	br	strlen
	.end	by_br

	.globl	by_bsr
	.ent	by_bsr
by_bsr:	ldgp	$29, 0($27)
	lda	$30, -16($30)
	stq	$26, 0($30)
	.prologue 1
	lda	$16, word
	bsr	$26, strlen
	ldq	$26, 0($30)
	lda	$30, 16($30)
	ret
	.end	by_bsr

	.section .note.GNU-stack, ""
