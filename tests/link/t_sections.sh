# shellcheck shell=sh
# Each kind of section, on every CPU.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# assemble_only <SOURCE: without the read-only notes that MIPS adds to each.
assemble_only()
{
	assemble "$@"
	case $cpu in
	mips*) atf_check "$tools-objcopy" -R .reginfo -R '.MIPS.*' m.o ;;
	esac
}

# Kinds alternate in the file, and a pointer in each is unaligned.
interleaved()
{
	# SuperH's assembler takes a misaligned word only under another name.
	[ "$cpu" = sh4 ] && word=.ualong || word=.dc.a
	assemble <<-END
		.section .rodata.a, "a"
	a:	.byte 1
		$word b
		.section .bss.a, "aw", %nobits
	b:	.skip 5
		.section .init_array, "aw"
		$word c
		.section .text.a, "ax"
	c:	.long 1
		.section .rodata.b, "a"
	d:	.byte 1, 2, 3
		$word e
		.section .bss.b, "aw", %nobits
	e:	.skip 5000
		.section .data.a, "aw"
		.byte 1
		$word d
	END
	judged identical
	link
	in_order .text.a .rodata.a .rodata.b .data.a
}

alignment()
{
	assemble <<-END
		.byte 1
		.section .text.aligned, "ax"
		.balign 256
		.long 2
		.section .rodata.aligned, "a"
		.balign 0x4000
		.byte 3
		.section .bss.aligned, "aw", %nobits
		.balign 0x10000
		.skip 1
	END
	judged identical
}

alignment_above_the_base()
{
	assemble_only <<-END
		.data
		.balign 0x10000
		.dc.a 1
	END
	base=0x40001000
	link
	atf_check_equal 0x40010000 "$(address_of .data)"
	holds .data 1
}

several_of_one_name()
{
	assemble <<-END
		.section .twin, "aw", %progbits, unique, 1
	one:	.dc.a two
		.section .twin, "a", %progbits, unique, 2
	two:	.dc.a three
		.section .twin, "aw", %progbits, unique, 3
	three:	.dc.a one
	END
	judged identical
	link
	atf_check_equal 3 "$(address_of .twin | wc -l)"
}

groups()
{
	assemble <<-END
		.section .text.inline, "axG", %progbits, inline, comdat
		.weak inline
	inline:	.long 0
		.section .data.inline, "awG", %progbits, inline, comdat
		.dc.a inline
	END
	link
	holds .data.inline "$(address_of .text.inline)"
	atf_check_equal '' "$(address_of .group)"
}

no_text()
{
	assemble_only <<-END
		.data
	self:	.dc.a self
	END
	link
	holds .data "$base"
}

nothing_at_all()
{
	assemble_only </dev/null
	link
	atf_check test -f image -a ! -s image
}

# Debug information takes no room in the image, though it has relocations.
unloaded_sections()
{
	assemble_only <<-END
		.section .debug_info
		.dc.a self, self
		.data
	self:	.dc.a self
	END
	link
	atf_check_equal '' "$(address_of .debug_info)"
	holds .data "$base"
}

# Each section points to the next; their symbols need SHT_SYMTAB_SHNDX. That
# takes the indices through those that mean ABS and COMMON.
extended_numbering()
{
	count=66000
	awk -v count=$count 'BEGIN { for (i = 0; i < count; i++)
	    printf ".section .d%d, \"aw\"\ns%d: .dc.a s%d\n", i, i, i + 1
	    printf "s%d:\n", count }' | assemble
	link
	od -An -v -w"$width" -tu"$width" -N $((count * width)) image >words
	seq $((base + width)) "$width" $((base + count * width)) >wanted
	atf_check diff -w wanted words
}

constructor_priorities()
{
	for array in init fini; do
		for suffix in '' .00200 .101 .65535 .1000; do
			echo ".section .${array}_array$suffix, \"aw\""
			echo .dc.a 0
		done
	done | assemble
	link
	for array in .init_array .fini_array; do
		in_order $array.101 $array.00200 $array.1000 $array.65535 $array
	done
}

# The linkers disagree on where .text.hot goes; here no name is special.
text_keeps_the_order_of_the_file()
{
	set -- .text.plain .text.unlikely .text.hot .text.exit .text.startup
	printf '.section %s, "ax"\n.long 0\n' "$@" | assemble
	link
	in_order "$@"
}

compressed()
{
	assemble <<-END
		.section .squeezed, "a0x800"
		.skip 32
	END
	refused '\.squeezed.*compressed.*objcopy'
}

compressed_debug_sections()
{
	assemble_only --compress-debug-sections=zlib <<-END
		.section .debug_info
		.dc.a self
		.skip 1000
		.data
	self:	.dc.a self
	END
	link
	holds .data "$base"
}

writable_text()
{
	assemble <<-END
		.section .both, "awx"
		.long 0
	END
	refused '\.both.*writable'
}

atf_init_test_cases()
{
	add_everywhere interleaved alignment alignment_above_the_base \
	    several_of_one_name groups no_text nothing_at_all \
	    unloaded_sections constructor_priorities \
	    text_keeps_the_order_of_the_file compressed \
	    compressed_debug_sections writable_text
	add_on 'arm amd64' extended_numbering
}
