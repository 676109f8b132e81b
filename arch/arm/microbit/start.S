/*
 * The kernel runs in thread mode, on the process stack. No exception goes back
 * to where it came from: it goes on in cpu_trap(), and ends in machine_throw().
 */
#include "assembly.h"

#define PROCESS_STACK	2	/* in CONTROL */
#define THUMB_STATE	0x01000000
#define TO_THREAD_MODE	0xfffffffd
#define FRAME_BYTES	32	/* that the CPU stacks: r0-r3, ip, lr, pc, xPSR */
#define FRAME_PC	24
#define FRAME_STATUS	28
#define VECTORS		19	/* up to the UART's */

	.syntax	unified
	.thumb
	.section .entry, "ax"

	.word	trap_stack_end
	.word	kernel_entry
	.rept	VECTORS - 2
	.word	trap
	.endr

FUNCTION(kernel_entry)
	cpsid	i
	ldr	r0, =stack_end
	msr	psp, r0
	movs	r0, #PROCESS_STACK
	msr	control, r0
	isb
	bl	machine_start

/* A made-up frame returns to cpu_trap(vector, real frame) on the trap stack. */
	.type	trap, %function
trap:	cpsid	i
	mrs	r0, ipsr
	mrs	r1, psp
	ldr	r2, =trap_stack_end - FRAME_BYTES
	str	r0, [r2]
	str	r1, [r2, #4]
	ldr	r0, =cpu_trap
	subs	r0, #1
	str	r0, [r2, #FRAME_PC]
	ldr	r0, =THUMB_STATE
	str	r0, [r2, #FRAME_STATUS]
	msr	psp, r2
	ldr	r0, =TO_THREAD_MODE
	bx	r0

FUNCTION(machine_try)
	push	{r3-r7, lr}
	mov	r4, r8
	mov	r5, r9
	mov	r6, r10
	mov	r7, r11
	push	{r4-r7}
	mov	r3, sp
	str	r3, [r2]
	mov	r2, r0
	mov	r0, r1
	blx	r2
finish:	pop	{r4-r7}
	mov	r8, r4
	mov	r9, r5
	mov	r10, r6
	mov	r11, r7
	pop	{r3-r7, pc}

FUNCTION(machine_throw)
	cpsid	i
	mov	sp, r0
	b	finish

FUNCTION(machine_allow_breaks)
	movs	r1, #1
	eors	r0, r1
	msr	primask, r0
	bx	lr

FUNCTION(cpu_semihost)
	bkpt	0xab
	bx	lr
