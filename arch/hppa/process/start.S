#include "process/process.h"

	/* The stack grows up, and a function uses some bytes below its pointer. */
	.text
	.globl	_start
_start:	ldil	L%$global$, %dp
	ldo	R%$global$(%dp), %dp
	ldil	L%process_stack + STACK_LOW + 64, %sp
	ldo	R%process_stack + STACK_LOW + 64(%sp), %sp
	bl	process_main, %rp
	nop

/* Linux has a gateway page in space 2, and takes the number in %r20. */
	.globl	cpu_syscall
cpu_syscall:
	copy	%r26, %r20
	ldw	0(%r25), %r26
	ldw	8(%r25), %r24
	ldw	12(%r25), %r23
	ldw	16(%r25), %r22
	ldw	20(%r25), %r21
	ble	0x100(%sr2, %r0)
	ldw	4(%r25), %r25
	bv,n	%r0(%rp)
