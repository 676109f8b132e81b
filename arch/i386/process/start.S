#include "process/process.h"

	.globl	_start
_start:	movl	$process_stack + STACK_HIGH, %esp
	call	process_main

/* Linux takes the number in eax, and the arguments in six more registers. */
	.globl	cpu_syscall
cpu_syscall:
	pushal
	movl	36(%esp), %eax
	movl	40(%esp), %ebp
	movl	0(%ebp), %ebx
	movl	4(%ebp), %ecx
	movl	8(%ebp), %edx
	movl	12(%ebp), %esi
	movl	16(%ebp), %edi
	movl	20(%ebp), %ebp
	int	$0x80
	movl	%eax, 28(%esp)		/* where popal finds eax */
	popal
	ret
