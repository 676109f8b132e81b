#include "process/process.h"

/* A frame begins with room for a register window. In 64 bits %sp is biased. */
#ifdef __arch64__
#define FIRST_FRAME	(192 + 2047)
#define LOAD		ldx
#define LINUX_TRAP	0x6d
#define CONDITIONS	%xcc
#else
#define FIRST_FRAME	96
#define LOAD		ld
#define LINUX_TRAP	0x10
#define CONDITIONS	%icc
#endif
#define ARGUMENT(n)	[%o5 + n * __SIZEOF_LONG__]

	.globl	_start
_start:	set	process_stack + STACK_HIGH - FIRST_FRAME, %sp
	call	process_main
	 nop

/* Linux takes the number in %g1, and sets the carry if the call fails. */
	.globl	cpu_syscall
cpu_syscall:
	mov	%o0, %g1
	mov	%o1, %o5
	LOAD	ARGUMENT(0), %o0
	LOAD	ARGUMENT(1), %o1
	LOAD	ARGUMENT(2), %o2
	LOAD	ARGUMENT(3), %o3
	LOAD	ARGUMENT(4), %o4
	LOAD	ARGUMENT(5), %o5
	ta	LINUX_TRAP
	bcs,a	CONDITIONS, 1f
	 neg	%o0
1:	retl
	 nop
