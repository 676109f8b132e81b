/*
 * The kernel takes the first 80 KiB of flash, and modules the rest. The stack
 * is at the bottom of RAM, so that an overflow faults.
 */
MEMORY
{
	flash (rx) : ORIGIN = 0, LENGTH = 80K
	ram (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(kernel_entry)

SECTIONS
{
	.text : { KEEP(*(.entry)) *(.text .text.*) text_end = .; } >flash
	.rodata : { *(.rodata .rodata.*) } >flash
	link_set_exports : { KEEP(*(link_set_exports)) } >flash
	link_set_modules : { KEEP(*(link_set_modules)) } >flash
	.note.gnu.build-id : {
		build_id_start = .;
		*(.note.gnu.build-id)
		build_id_end = .;
	} >flash

	.stack (NOLOAD) : {
		. += 3584;
		stack_end = .;
		. += 480;
		trap_stack_end = .;
	} >ram
	.data : { data_start = .; *(.data .data.*) data_end = .; } >ram AT>flash
	data_image = LOADADDR(.data);
	.bss : { *(SORT_BY_ALIGNMENT(.bss*)) *(COMMON) bss_end = .; } >ram

	/DISCARD/ : { *(.ARM.exidx*) *(.eh_frame) *(.note.*) }
}

/* The kernel's own code calls its helpers by the EABI's names too. */
PROVIDE(__aeabi_uidiv = __udivsi3);
PROVIDE(__aeabi_idiv = __divsi3);
PROVIDE(__aeabi_lmul = __muldi3);
PROVIDE(__aeabi_llsl = __ashldi3);
PROVIDE(__aeabi_llsr = __lshrdi3);
PROVIDE(__aeabi_lasr = __ashrdi3);
