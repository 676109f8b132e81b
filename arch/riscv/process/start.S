#include "process/process.h"

#if __riscv_xlen == 64
#define LOAD_WORD ld
	.globl	distant_sum
	.set	distant_sum, DISTANT_PAGE
#else
#define LOAD_WORD lw
#endif

	.globl	_start
_start:	.option	push
	.option	norelax
	lla	gp, __global_pointer$
	.option	pop
	lla	sp, process_stack + STACK_HIGH
#if __riscv_xlen == 64
	call	make_distant_sum
#endif
	call	process_main

/* Linux takes the number in a7, and the arguments from a0 on. */
	.globl	cpu_syscall
cpu_syscall:
	mv	a7, a0
	mv	t0, a1
	.irp	n, 0, 1, 2, 3, 4, 5
	LOAD_WORD a\n, \n * __SIZEOF_LONG__(t0)
	.endr
	ecall
	ret
