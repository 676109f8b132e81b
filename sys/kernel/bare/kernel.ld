/*
 * A kernel in the first 2 MiB of RAM, less SIMH's mailbox. Nothing is mapped
 * below the text or below the stack, so a null pointer or an overflow faults.
 */
ENTRY(kernel_entry)

SECTIONS
{
	. = ram_start + 0x10000;
	text_start = .;
	.text : { *(.entry) *(.text .text.*) }

	. = ALIGN(4096);
	text_end = .;
	.rodata : { *(.rodata .rodata.*) }
	link_set_exports : { *(link_set_exports) }
	link_set_modules : { *(link_set_modules) }

	. = ALIGN(4096);
	rodata_end = .;
	.data : { *(.data .data.*) }
	.bss : {
		*(SORT_BY_ALIGNMENT(.bss*)) *(COMMON)
		. = ALIGN(4096) + 0x2000;
		trap_stack_end = .;
	}
	data_end = .;

	stack_start = . + 0x10000;
	stack_end = stack_start + 0x60000;
	ASSERT(stack_end <= ram_start + 0x1f0000, "the kernel is too large")

	/DISCARD/ : { *(.ARM.exidx*) *(.eh_frame) *(.note.*) }
}
