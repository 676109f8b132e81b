#include "process/process.h"

	.globl	_start
_start:	br	$29, 1f
1:	ldgp	$29, 0($29)
	lda	$30, process_stack + STACK_HIGH
	jsr	$26, process_main

/* Linux takes the number in $0, and sets $19 if the call fails. */
	.globl	cpu_syscall
cpu_syscall:
	mov	$16, $0
	ldq	$16, 0($17)
	ldq	$18, 16($17)
	ldq	$19, 24($17)
	ldq	$20, 32($17)
	ldq	$21, 40($17)
	ldq	$17, 8($17)
	callsys
	negq	$0, $1
	cmovne	$19, $1, $0
	ret
