/* Objects that are refused, or merely large. FLAW_name chooses one. */

	.data
	.balign	8
#if defined(FLAW_unknown)
	.reloc	., UNKNOWN_TYPE, ostype
	.long	0, 0
#elif defined(FLAW_missing)
	.dc.a	first_missing, hidden_function, local_variable
#elif defined(FLAW_duplicate)
	.globl	base_depth
base_depth:
	.long	0
#elif defined(FLAW_narrow)
	.short	ostype
#elif defined(FLAW_tls)
	.section .tdata, "awT"
	.long	1
#elif defined(FLAW_huge)
	.bss
	.skip	200 << 20
#elif defined(FLAW_spacer)
	.bss
	.skip	33 << 20
#elif defined(FLAW_gap)
	.section .gap, "ax", %nobits
	.skip	33 << 20
#endif

	.section .note.GNU-stack, ""
