/* What compilers seldom emit for RISC-V. Each function's name says its result. */
#if __riscv_xlen == 64
#define SAVE sd
#define LOAD ld
#else
#define SAVE sw
#define LOAD lw
#endif

	.macro	function name
	.globl	\name
	.type	\name, @function
\name:
	.endm

	.text
/* JAL cannot reach the kernel from either arena. */
function jal_gives_5
	addi	sp, sp, -16
	SAVE	ra, 0(sp)
	lla	a0, five
	jal	strlen
	LOAD	ra, 0(sp)
	addi	sp, sp, 16
	ret

function jump_gives_5
	lla	a0, five
	j	strlen

/* The low half comes first in the table. */
function backwards_gives_114
	j	2f
1:	lbu	a0, %pcrel_lo(2f)(a0)
	ret
2:	auipc	a0, %pcrel_hi(five)
	j	1b

	.weak	absent
function absent_gives_2304
	lla	a0, absent + 0x900
	ret

	.balign	64
function misalignment_gives_0
.Laligned:
	auipc	a0, 0
	andi	a0, a0, 63
	ret
	.balign	32
.Lnext:

function difference_gives_32
	lbu	a0, difference
	ret

#if __riscv_xlen == 64
function distant_gives_42
	li	a0, 40
	li	a1, 2
	tail	distant_sum
#endif

	.section .rodata
five:	.asciz	"riscv"
difference:
	.byte	.Lnext - .Laligned

	.section .note.GNU-stack, ""
