/* What the helper modules in ARM assembly share. */
	.syntax	unified

/* Each has a section, so that the assembler leaves its calls to the loader. */
.macro	function set, name
	.section .text.\name, "ax"
	.balign	4
	.\set
	.globl	\name
	.type	\name, %function
\name:
.endm

/* ARMv4T's pop does not switch to the caller's instruction set. */
.macro	leave
	pop	{r4}
	pop	{r1}
	bx	r1
	.ltorg
.endm

	.section .note.GNU-stack, ""
