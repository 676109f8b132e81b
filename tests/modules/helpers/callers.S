/* Each branch from each instruction set to each. A name says what it adds. */
#include "arm.inc"

.macro	caller set, name, branch, callee
function \set, \name
	push	{r4, lr}
	cmp	r0, r0
	\branch	\callee
	leave
.endm

.macro	jumper set, name, branch, callee
function \set, \name
	cmp	r0, r0
	\branch	\callee
	udf	#0
.endm

.macro	branches_to callee, adds
	caller	arm, arm_bl_adds_\adds, bl, \callee
	caller	arm, arm_bleq_adds_\adds, bleq, \callee
	jumper	arm, arm_b_adds_\adds, b, \callee
	jumper	arm, arm_beq_adds_\adds, beq, \callee
	caller	thumb, thumb_bl_adds_\adds, bl, \callee
#if __ARM_ARCH >= 5
	caller	arm, arm_blx_adds_\adds, blx, \callee
	caller	thumb, thumb_blx_adds_\adds, blx, \callee
#endif
#if __ARM_ARCH >= 7
	jumper	thumb, thumb_b_adds_\adds, b.w, \callee
	jumper	thumb, thumb_beq_adds_\adds, beq.w, \callee
#endif
.endm

	branches_to arm_callee, 1
	branches_to thumb_callee, 2

/* A label that is no function is in the branch's own instruction set. */
	caller	thumb, thumb_to_label_adds_3, bl, 1f
	.section .text.label, "ax"
	.thumb
1:	adds	r0, #3
	bx	lr

	jumper	thumb, thumb_short_adds_4, b.n, close_by
function thumb, close_by
	adds	r0, #4
	bx	lr

/* The kernel is ARM code. The string's address is data amid Thumb code. */
function thumb, thumb_to_kernel_adds_5
	push	{r4, lr}
	movs	r4, r0
	ldr	r0, =five
	bl	strlen
	adds	r0, r0, r4
	leave

	.section .rodata
five:	.asciz	"thumb"
