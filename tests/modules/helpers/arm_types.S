/* ARM's rarer relocations. Each by_ function returns the word at `answer`. */
#include "arm.inc"

function arm, by_rel32
	adr	r0, 1f
relative:
	ldr	r1, [r0]
	ldr	r0, [r0, r1]
	bx	lr
1:	.word	answer - .

/* As in bare-metal EABI systems, TARGET2 is REL32 and TARGET1 is ABS32. */
function arm, by_target2
	adr	r0, 1f
	b	relative
1:	.word	answer(target2)

function arm, by_target1
	ldr	r0, 1f
	ldr	r0, [r0]
	bx	lr
1:	.word	answer(target1)

function arm, by_prel31
	adr	r0, 1f
	push	{r4, lr}
	bl	follow_prel31
	ldr	r0, [r0]
	leave
1:	.reloc	., R_ARM_PREL31, answer
	.word	0x80000000

function arm, by_groups
	add	r0, pc, #:pc_g0_nc:(answer - 8)
	add	r0, r0, #:pc_g1_nc:(answer - 4)
	ldr	r0, [r0, #:pc_g2:(answer)]
	bx	lr

function arm, got_slot
	adr	r0, 1f
	ldr	r1, [r0]
	add	r0, r0, r1
	bx	lr
1:	.word	answer(GOT_PREL)

function arm, by_got_prel
	push	{r4, lr}
	bl	got_slot
	ldr	r0, [r0]
	ldr	r0, [r0]
	leave

function arm, by_gotoff
	ldr	r0, 2f
1:	add	r0, pc, r0
	ldr	r1, 3f
	ldr	r0, [r0, r1]
	bx	lr
2:	.word	_GLOBAL_OFFSET_TABLE_ - (1b + 8)
3:	.word	answer(GOTOFF)

/* A call to an absent weak function goes on to the next instruction. */
	.weak	absent
.macro	past_absent set
function \set, by_absent_\set
	push	{r4, lr}
	ldr	r0, =answer
	bl	absent
	ldr	r0, [r0]
	leave
.endm
	past_absent arm

#if __ARM_ARCH >= 7
	past_absent thumb

.macro	halves set, bias
function \set, by_halves_\set
	movw	r0, #:lower16:answer - 4
	movt	r0, #:upper16:answer - 4
	ldr	r0, [r0, #4]
	bx	lr

function \set, by_relative_halves_\set
	movw	r0, #:lower16:answer - (1f + \bias)
	movt	r0, #:upper16:answer - (1f + \bias)
1:	add	r0, pc
	ldr	r0, [r0]
	bx	lr
.endm
	halves	arm, 8
	halves	thumb, 4
#endif

function arm, follow_prel31
	ldr	r1, [r0]
	lsl	r1, r1, #1
	add	r0, r0, r1, asr #1
	bx	lr

/* Two functions with entries in the unwinder's index. */
.irp name, unwound_first, unwound_second
function arm, \name
	.fnstart
	bx	lr
	.cantunwind
	.fnend
.endr

	.data
	.word	0
	.globl	answer
answer:	.word	0x01020304
