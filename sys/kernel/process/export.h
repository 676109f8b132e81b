/*
 * EXPORT() for assembly, which can name a compiler's helper without its type.
 * The macro makes a struct kld_export_entry.
 */
#ifndef PROCESS_EXPORT_H
#define PROCESS_EXPORT_H

/* This is KLD_FUNCTION, unless a machine's cppflags add to it. */
#ifndef HELPER_FLAGS
#define HELPER_FLAGS 1
#endif

/* clang-format off */
	.macro	export_function name
	.section .rodata
.Lname\@:
	.asciz	"\name"
	.section link_set_exports, "a"
	.balign	__SIZEOF_POINTER__
#if __SIZEOF_POINTER__ == 8
	.quad	.Lname\@, \name, HELPER_FLAGS
#else
	.4byte	.Lname\@, \name, HELPER_FLAGS
#endif
	.endm
/* clang-format on */

#endif
