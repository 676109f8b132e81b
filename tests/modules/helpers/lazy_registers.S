/*
 * Call lazy_sum(30, 12) with each register holding its own number. Return a
 * bit for each that did not keep it, or for R0 and R1, that lacks the result.
 */
.macro	expect register, value
	cmpl	%r\register, $\value
	beql	1f
	bisl2	$(1 << \register), (%sp)
1:
.endm

	.text
	.globl	damaged_registers
	.type	damaged_registers, @function
damaged_registers:
	.word	0x0ffc
	clrl	-(%sp)
.irp register, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
	movl	$\register, %r\register
.endr
	pushl	$12
	pushl	$30
	calls	$2, lazy_sum
	expect	0, 42
	expect	1, 18
.irp register, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
	expect	\register, \register
.endr
	movl	(%sp), %r0
	ret
