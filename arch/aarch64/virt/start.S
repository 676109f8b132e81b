/*
 * The kernel runs at EL1 on SP_EL0, which leaves SP_EL1 to exceptions. No
 * exception returns: it ends in machine_throw().
 */
#include "assembly.h"

	.section .entry, "ax"

/* The vectors come in groups of four, of which the second is for interrupts. */
vectors:
	.rept	4
	.irp	interrupt, 0, 1, 0, 0
	mov	x0, #\interrupt
	b	trap
	.balign	128
	.endr
	.endr

trap:	ldr	x1, =trap_stack_end
	mov	sp, x1
	mov	x1, x30
	b	cpu_trap

FUNCTION(kernel_entry)
	adr	x0, vectors
	msr	vbar_el1, x0
	msr	spsel, #0
	ldr	x0, =stack_end
	mov	sp, x0
	b	machine_start

/* Save or restore all that a callee must keep. */
	.macro	kept op
	\op	x19, x20, [sp, #0]
	\op	x21, x22, [sp, #16]
	\op	x23, x24, [sp, #32]
	\op	x25, x26, [sp, #48]
	\op	x27, x28, [sp, #64]
	\op	x29, x30, [sp, #80]
	\op	d8, d9, [sp, #96]
	\op	d10, d11, [sp, #112]
	\op	d12, d13, [sp, #128]
	\op	d14, d15, [sp, #144]
	.endm

	.arch	armv8-a
FUNCTION(machine_try)
	sub	sp, sp, #160
	kept	stp
	mov	x3, sp
	str	x3, [x2]
	mov	x2, x0
	mov	x0, x1
	blr	x2
finish:	kept	ldp
	add	sp, sp, #160
	ret

FUNCTION(machine_throw)
	msr	spsel, #0
	mov	sp, x0
	b	finish

FUNCTION(cpu_semihost)
	hlt	0xf000
	ret
