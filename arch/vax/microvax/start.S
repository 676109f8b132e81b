/*
 * The kernel runs on the kernel stack, and exceptions on the interrupt stack.
 * No exception returns: it ends in machine_throw().
 */
#define KSP		0
#define HIGHEST_IPL	0x1f0000	/* as a PSL, in kernel mode */
#define VECTORS		64

#define FUNCTION(name, mask) \
	.globl name; .type name, @function; .balign 4; name: .word mask

	.section .entry, "ax"
	.globl	kernel_entry
kernel_entry:
	movl	$trap_stack_end, %sp
	mtpr	$stack_end, $KSP
	pushl	$HIGHEST_IPL
	pushab	1f
	rei
1:	calls	$0, machine_start

/* Each vector has eight bytes of code, whose return address tells which. */
	.balign	8
traps:	.rept	VECTORS
	bsbw	trap
	.balign	8
	.endr

trap:	subl3	$traps, (%sp)+, %r0
	pushl	%sp
	ashl	$-3, %r0, -(%sp)
	calls	$2, cpu_trap

/* The low bit asks for the interrupt stack. */
	.balign	512
	.globl	system_control_block
system_control_block:
	.set	offset, 0
	.rept	VECTORS
	.long	traps + offset + 1
	.set	offset, offset + 8
	.endr

FUNCTION(machine_try, 0x0ffc)
	movl	%fp, *12(%ap)
	pushl	8(%ap)
	calls	$1, *4(%ap)
	ret

/* From either stack, to the kernel stack and the frame of machine_try(). */
FUNCTION(machine_throw, 0)
	movl	4(%ap), %fp
	mtpr	%fp, $KSP
	pushl	$HIGHEST_IPL
	pushab	1f
	rei
1:	ret

FUNCTION(cpu_halt, 0)
	halt
	ret
