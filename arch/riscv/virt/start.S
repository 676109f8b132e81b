/*
 * The kernel leaves machine mode at once, since only supervisor mode has
 * paging. No trap returns: it ends in machine_throw().
 */
#include "assembly.h"

#define TO_SUPERVISOR	0x0800
#define FPU_ON		0x2000
#define ALL_MEMORY	0x1f	/* one region that may be read, written and run */

/* The board starts at the first byte of its RAM. */
	.section .reset, "ax"
	j	kernel_entry

	.section .entry, "ax"
	.option	norelax
trap:	lla	sp, trap_stack_end
	mv	a0, ra
	tail	cpu_trap

FUNCTION(kernel_entry)
	li	t0, -1
	csrw	medeleg, t0
	csrw	mideleg, t0
	csrw	pmpaddr0, t0
	csrwi	pmpcfg0, ALL_MEMORY
	li	t0, TO_SUPERVISOR | FPU_ON
	csrw	mstatus, t0
	lla	t0, trap
	csrw	stvec, t0
	lla	t0, machine_start
	csrw	mepc, t0
	lla	sp, stack_end
	mret

/* Save or restore all that a callee must keep. */
	.macro	kept op
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
	\op	s\n, 4 * \n(sp)
	.endr
	\op	ra, 48(sp)
	.endm

FUNCTION(machine_try)
	addi	sp, sp, -64
	kept	sw
	sw	sp, (a2)
	mv	a2, a0
	mv	a0, a1
	jalr	a2
finish:	kept	lw
	addi	sp, sp, 64
	ret

FUNCTION(machine_throw)
	mv	sp, a0
	j	finish

/* QEMU knows the trap by the instructions round it, within one page. */
	.balign	16
	.option	norvc
FUNCTION(cpu_semihost)
	slli	zero, zero, 31
	ebreak
	srai	zero, zero, 7
	ret
