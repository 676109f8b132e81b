/*
 * A Cortex-M0's flash. It starts the module in RAM, which calls back with
 * each register holding its own number, and exits with 0 if they still do.
 */
	.syntax	unified
	.thumb
	.text
	.word	0x20004000, in_ram, failure, failure

	.globl	first_in_flash, second_in_flash, success
	.thumb_func
first_in_flash:
.irp register, 0, 1, 2, 3, 4, 5, 6, 7
	cmp	r\register, #\register
	bne	failure
.endr
	.thumb_func
second_in_flash:
	bx	lr

	.thumb_func
success:
	ldr	r1, =0x20026		/* ADP_Stopped_ApplicationExit */
	b	exit
	.thumb_func
failure:
	movs	r1, #0
exit:	movs	r0, #0x18		/* SYS_EXIT */
	bkpt	0xab

	.section .note.GNU-stack, ""
