/* The link defines flash and ram. The stack is the top of 16 KiB of RAM. */
ENTRY(reset)

SECTIONS
{
	.text flash : { KEEP(*(.vectors)) *(.text .text.*) }
	.rodata : { *(.rodata .rodata.*) }
	.ARM.exidx : { *(.ARM.exidx*) }

	data_image = ALIGN(4);
	.data ram : AT(data_image) {
		data_start = .;
		*(.data .data.*)
		data_end = .;
	}
	.bss : { *(.bss .bss.* COMMON) }
	end = ALIGN(8);
	stack_end = ram + 16K;
}
