/*
 * The CPU cannot divide integers, and Linux keeps these helpers in the C
 * library. Each takes $24 and $25, gives its result in $27, returns through
 * $23, and may change only $28 besides. One of 32 bits extends its result's sign.
 */
#define DIVIDEND	$24
#define DIVISOR		$25
#define RESULT		$27
#define REST		$0
#define BY		$1
#define COUNT		$2
#define FLAG		$28

#define GENTRAP		0xaa
#define GEN_INTDIV	-2

	.set	noat

	/* Extend an operand to 64 bits, and take its magnitude. */
	.macro	operand from, to, bits, signed
	mov	\from, \to
	.if	\bits == 32
	zapnot	\to, 15, \to
	.endif
	.if	\signed
	.if	\bits == 32
	sextl	\to, \to
	.endif
	negq	\to, FLAG
	cmovlt	\to, FLAG, \to
	.endif
	.endm

	.macro	helper name, bits, signed, remainder
	.globl	\name
\name:	lda	$30, -32($30)
	stq	REST, 0($30)
	stq	BY, 8($30)
	stq	COUNT, 16($30)
	operand	DIVIDEND, RESULT, \bits, \signed
	operand	DIVISOR, BY, \bits, \signed
	beq	BY, by_zero

	/* The quotient's bits enter RESULT as the dividend's leave it. */
	clr	REST
	mov	64, COUNT
1:	cmplt	RESULT, 0, FLAG
	addq	REST, REST, REST
	addq	REST, FLAG, REST
	addq	RESULT, RESULT, RESULT
	cmpule	BY, REST, FLAG
	addq	RESULT, FLAG, RESULT
	cmovne	FLAG, BY, FLAG
	subq	REST, FLAG, REST
	subq	COUNT, 1, COUNT
	bne	COUNT, 1b

	.if	\remainder
	mov	REST, RESULT
	mov	DIVIDEND, FLAG
	.else
	xor	DIVIDEND, DIVISOR, FLAG
	.endif
	.if	\signed
	sll	FLAG, 64 - \bits, FLAG
	negq	RESULT, REST
	cmovlt	FLAG, REST, RESULT
	.endif
	.if	\bits == 32
	sextl	RESULT, RESULT
	.endif
	ldq	REST, 0($30)
	ldq	BY, 8($30)
	ldq	COUNT, 16($30)
	lda	$30, 32($30)
	ret	$31, ($23), 1
	.endm

	helper	__divq, 64, 1, 0
	helper	__divqu, 64, 0, 0
	helper	__divl, 32, 1, 0
	helper	__divlu, 32, 0, 0
	helper	__remq, 64, 1, 1
	helper	__remqu, 64, 0, 1
	helper	__reml, 32, 1, 1
	helper	__remlu, 32, 0, 1

	/* The trap's report names the caller, by $26. */
by_zero:
	mov	$23, $26
	lda	$16, GEN_INTDIV
	call_pal GENTRAP
