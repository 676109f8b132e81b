/*
 * The kernel runs in system mode, so that every exception has registers of
 * its own. No exception returns: it ends in machine_throw().
 */
#include "assembly.h"

#define SYSTEM_MODE	0x5f	/* with FIQ masked */
#define IRQ_MASK	0x80

	.syntax	unified
	.arm
	.section .entry, "ax"

/* The first page of text also appears at 0xffff0000. */
	.irp	vector, 0, 1, 2, 3, 4, 5, 6, 7
	ldr	pc, =trap_\vector
	.endr
	.ltorg

	.irp	vector, 0, 1, 2, 3, 4, 5, 6, 7
trap_\vector:
	mov	r0, #\vector
	b	trap
	.endr

trap:	ldr	sp, =trap_stack_end - 8
	mov	r1, lr
	mrs	r2, spsr
	stm	sp, {lr}^
	nop
	ldr	r3, [sp]
	b	cpu_trap

FUNCTION(kernel_entry)
#if KLD_BIG_ENDIAN
	setend	be
#endif
	msr	cpsr_c, #SYSTEM_MODE | IRQ_MASK
	ldr	sp, =stack_end
	b	machine_start

/* A caller of the old ABI may have left the stack aligned to only 4 bytes. */
FUNCTION(machine_try)
	push	{r4-r12, lr}
	str	sp, [r2]
	mov	r2, r0
	mov	r0, r1
	mov	r4, sp
	bic	sp, sp, #7
	mov	lr, pc
	bx	r2
	mov	sp, r4
finish:	pop	{r4-r12, pc}

FUNCTION(machine_throw)
	msr	cpsr_c, #SYSTEM_MODE | IRQ_MASK
	mov	sp, r0
	b	finish

/* In an exception's mode too. */
FUNCTION(machine_allow_breaks)
	mrs	r1, cpsr
	cmp	r0, #0
	orreq	r1, r1, #IRQ_MASK
	bicne	r1, r1, #IRQ_MASK
	msr	cpsr_c, r1
	bx	lr

FUNCTION(cpu_semihost)
	svc	0x123456
	bx	lr
