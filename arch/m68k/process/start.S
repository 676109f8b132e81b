#include "process/process.h"

	.globl	_start
_start:	lea	process_stack + STACK_HIGH, %sp
	jsr	process_main

/* Linux takes the number in d0, and the arguments in d1 to d5 and a0. */
	.globl	cpu_syscall
cpu_syscall:
	movem.l	%d2-%d5, -(%sp)
	move.l	20(%sp), %d0
	move.l	24(%sp), %a1
	movem.l	(%a1), %d1-%d5/%a0
	trap	#0
	movem.l	(%sp)+, %d2-%d5
	rts
