/* AArch64's rarer relocations. Each by_ function returns `answer`. */

.macro	function name
	.section .text.\name, "ax"
	.globl	\name
	.type	\name, %function
\name:
.endm

function load
	ldr	w0, [x0]
	ret

/* TBZ reaches only 32 KiB, so no order may part this from load. */
	.globl	by_got_literal
	.type	by_got_literal, %function
by_got_literal:
	ldr	x0, :got:answer
	tbz	x0, #0, load
	udf	#0

function by_pieces
	movz	x0, #:abs_g3:answer
	movk	x0, #:abs_g2_nc:answer
	movk	x0, #:abs_g1_nc:answer
	movk	x0, #:abs_g0_nc:answer
	b	load

function by_adr
	adr	x0, answer
	cbnz	x0, load
	udf	#0

function by_literal
	ldr	w0, answer
	ret

function got_slot
	adr	x0, _GLOBAL_OFFSET_TABLE_
	ret

function by_got_page
	adrp	x0, _GLOBAL_OFFSET_TABLE_
	ldr	x0, [x0, #:gotpage_lo15:answer]
	b	load

/* A call to an absent weak function goes on to the next instruction. */
	.weak	absent
function by_absent
	mov	x9, x30
	adr	x0, answer
	bl	absent
	mov	x30, x9
	b	load

/*
 * An ADRP at that offset in a page, then a load. The function returns the
 * byte; NAME_opcode returns the bits that tell ADRP from ADR and B.
 */
.macro	page_end name, offset, symbol
function \name\()_opcode
	ldr	w0, \name
	lsr	w0, w0, #24
	bic	w0, w0, #0x60
	ret
	.balign	4096
	.skip	\offset
	.globl	\name
\name:	adrp	x0, \symbol
	ldrb	w0, [x0, #:lo12:\symbol]
	ret
.endm
	page_end near_ff4, 0xff4, answer
	page_end near_ff8, 0xff8, answer
	page_end near_ffc, 0xffc, answer
	page_end distant_ff8, 0xff8, ostype
	page_end distant_ffc, 0xffc, ostype

	.data
	.balign	4
	.word	0
	.globl	answer
answer:	.word	0x01020304

	.section .note.GNU-stack, ""
