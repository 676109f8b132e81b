#include "process/process.h"

	.balign	4
	.globl	_start
_start:	mov.l	1f, r15
	mov.l	2f, r0
	jsr	@r0
	 nop
1:	.long	process_stack + STACK_HIGH
2:	.long	process_main

/* Linux takes the number in r3, and the arguments in r4 to r7, r0 and r1. */
	.globl	cpu_syscall
cpu_syscall:
	mov	r4, r3
	mov.l	@(0, r5), r4
	mov.l	@(8, r5), r6
	mov.l	@(12, r5), r7
	mov.l	@(16, r5), r0
	mov.l	@(20, r5), r1
	mov.l	@(4, r5), r5
	trapa	#0x16
	rts
	 nop
