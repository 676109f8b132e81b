/* The sum and the difference as a 64-bit result, with every register used. */
	.text
	.globl	lazy_sum
	.type	lazy_sum, @function
lazy_sum:
	.word	0x0ffc
.irp register, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
	mnegl	$1, %r\register
.endr
	addl3	8(%ap), 4(%ap), %r0
	subl3	8(%ap), 4(%ap), %r1
	ret
