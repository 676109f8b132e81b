/* A module in a Cortex-M0's RAM, 512 MiB from the flash that it calls. */
	.syntax	unified
	.thumb
	.text
.irp register, 0, 1, 2, 3, 4, 5, 6, 7
	movs	r\register, #\register
.endr
	bl	second_in_flash
	bl	first_in_flash
	bl	first_in_flash
	bl	success
	/* The stubs follow 4n + 2 bytes of code. */
	udf	#0

	.section .note.GNU-stack, ""
