#include "process/process.h"

	.option	pic0

	/* A function may keep its arguments just above the stack pointer. */
	.globl	__start
__start:
	lui	$sp, %hi(process_stack + STACK_HIGH - 32)
	addiu	$sp, %lo(process_stack + STACK_HIGH - 32)
	jal	process_main

/* Linux takes the number in $2, and sets $7 if the call fails. */
	.globl	cpu_syscall
cpu_syscall:
	move	$2, $4
#ifdef __LP64__
	ld	$4, 0($5)
	ld	$6, 16($5)
	ld	$7, 24($5)
	ld	$8, 32($5)
	ld	$9, 40($5)
	ld	$5, 8($5)
	syscall
	dnegu	$3, $2
#else
	lw	$8, 16($5)
	lw	$9, 20($5)
	lw	$4, 0($5)
	lw	$6, 8($5)
	lw	$7, 12($5)
	lw	$5, 4($5)
	addiu	$sp, -24
	sw	$8, 16($sp)
	sw	$9, 20($sp)
	syscall
	addiu	$sp, 24
	negu	$3, $2
#endif
	movn	$2, $3, $7
	jr	$31
