/* PIC that finds a variable from the address in $t9. */

	.abicalls
	.globl	from_got
	.ent	from_got
from_got:
#ifdef __LP64__
	.cpsetup $25, $3, from_got
	lw	$2, answer
	.cpreturn
#else
	.set	noreorder
	.cpload	$25
	.set	reorder
	lw	$2, answer
#endif
	jr	$31
	.end	from_got

	.data
answer:	.word	42

	.section .note.GNU-stack, ""
