#include "process/process.h"

/* A function writes its return address in its caller's frame. */
	.globl	_start
_start:	lis	%r1, (process_stack + STACK_HIGH - 16)@ha
	addi	%r1, %r1, (process_stack + STACK_HIGH - 16)@l
	bl	process_main

/* Linux takes the number in r0, and flags an error in the condition register. */
	.globl	cpu_syscall
cpu_syscall:
	mr	%r0, %r3
	lwz	%r3, 0(%r4)
	lwz	%r5, 8(%r4)
	lwz	%r6, 12(%r4)
	lwz	%r7, 16(%r4)
	lwz	%r8, 20(%r4)
	lwz	%r4, 4(%r4)
	sc
	bnslr
	neg	%r3, %r3
	blr
