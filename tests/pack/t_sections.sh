# What kobj pack does to the section table, and to sections that hold indices.

# shellcheck source=tests/pack/common.sh
. "$(atf_get_srcdir)/common.sh"

# The map without the sections' indices.
layout()
{
	cut -f 1-3,5 "$1.map" | sort >"$1.layout"
}

# ordered LINE...: the packed module needs no order to load as ordered.
ordered()
{
	printf '%s\n' "$@" >order
	pack --order order
	image_of m.o --order order
	image_of p.o
	atf_check cmp m.o.image p.o.image
	layout m.o
	layout p.o
	atf_check diff m.o.layout p.o.layout
	atf_check -o ignore llvm-readelf-19 --all p.o
}

# Stubs, GOT slots and ARM's index of functions go along.
order()
{
	compile "$1" -fPIC -funwind-tables
	ordered second functions first
	atf_check -o match:'\.text\.second .*\.text\.first ' \
	    echo "$(llvm-readelf-19 -SW p.o | tr '\n' ' ')"
}

order_of_bss()
{
	assemble <<-END
		.data
		.dc.a hot, cold
		.section .bss.hot, "aw", %nobits
		hot: .skip 5
		.section .bss.cold, "aw", %nobits
		cold: .skip 100000
	END
	ordered .bss.hot
	atf_check_equal PROGBITS "$(section_field p.o .bss.hot 2)"
	atf_check_equal NOBITS "$(section_field p.o .bss.cold 2)"
}

order_of_sets()
{
	assemble <<-END
		.section link_set_a, "a", unique, 1
		.byte 1
		.section .rodata.b, "a"
		.byte 2
		.section link_set_a, "a", unique, 2
		.byte 3
		.section .rodata.empty, "a"
		.balign 64
		.section .init_array.9, "aw", %init_array
		.dc.a 9
		.section .init_array.1, "aw", %init_array
		.dc.a 1
	END
	ordered '*' link_set_a
	ordered .rodata.b .rodata.empty '*' .data
}

# The index of ARM's functions, where some of them are in a link set.
order_of_followers()
{
	for section in 'set, "ax", unique, 1' '.text.b, "ax"' \
	    'set, "ax", unique, 2' '.text.d, "ax"'; do
		echo ".section $section; .fnstart; nop; .cantunwind; .fnend"
	done | sed 's/"ax"/&, %progbits/' >m.s
	atf_check llvm-mc-19 -triple armv7a-linux-gnueabi -filetype obj -o m.o m.s
	ordered .text.d
}

# Packing knows no CPU, so it judges no instruction set.
order_of_thumb()
{
	for name in a b; do
		echo ".section .text.$name, \"ax\"; .thumb_func; $name: nop"
	done >m.s
	atf_check llvm-mc-19 -triple thumbv7a-linux-gnueabi -filetype obj \
	    -o m.o m.s
	ordered b
}

order_warns()
{
	compile x86_64-linux-gnu
	printf 'second\nnothing\n' >order
	pack --order order
	atf_check -o match:'order:2:.*nothing' cat stderr
}

# in_every_way COMMAND...: after each kind of packing, with an order.
in_every_way()
{
	echo second >order
	for kind in $kinds; do
		pack --relocs "$kind" --order order
		"$@"
	done
}

debug_sections()
{
	for compression in none zlib; do
		compile "$1" -g -gz=$compression
		in_every_way same_view llvm-dwarfdump-19 \
		    --debug-info --debug-line
	done
}

# The names alone, since indices change.
profile_and_significance()
{
	llvm-readelf-19 --cg-profile --addrsig --elf-output-style=LLVM "$1" |
	    sed 's/ ([0-9]*)$//'
}

llvm_tables()
{
	printf '%s\n' '__asm__(".cg_profile second, first, 42");' \
	    '__asm__(".cg_profile first, far_call, 7");' >profile.h
	compile "$1" -include profile.h
	profile_and_significance m.o >wanted
	atf_check -o match:'To: far_call' -o match:'Sym: near_call' cat wanted
	in_every_way same_llvm_tables
}

same_llvm_tables()
{
	atf_check_equal "$(sed 1,2d wanted)" \
	    "$(profile_and_significance p.o 2>&1 | sed 1,2d)"
}

# Each group's signature and members, and whether it precedes them.
same_groups()
{
	llvm-readelf-19 -g p.o 2>&1 | sed -n \
	    -e 's/^COMDAT.*\[ *\([0-9]*\)\].*\[\(.*\)\].*/group \1 \2/p' \
	    -e 's/^ *\[ *\([0-9]*\)\] *\(\.c\?rela\?\)\?/member \1 /p' |
	    awk '$1 == "group" { at = $2 } { print $3, ($2 >= at) }' >found
	atf_check diff wanted found
}

groups()
{
	cat >m.s <<-END
		.section .text.first, "axG", %progbits, first, comdat
		.weak first
		first: call second
		.section .text.second, "axG", %progbits, second, comdat
		.weak second
		second: call first
	END
	atf_check llvm-mc-19 -triple x86_64 -filetype obj -o m.o m.s
	printf '%s 1\n' first .text.first .text.first second .text.second \
	    .text.second >wanted
	in_every_way same_groups
}

# many_sections COUNT: s0 and on, of which only the first has a symbol.
many_sections()
{
	awk -v count="$1" 'BEGIN {
		print ".section .s0, \"a\"; .globl zero; zero: .quad zero"
		for (i = 1; i < count; i++)
			printf ".section .s%d, \"a\"; .byte %d\n", i, i % 256
	}' >m.s
	cat >>m.s
	atf_check llvm-mc-19 -triple x86_64 -filetype obj -o m.o m.s
}

extended_numbering()
{
	echo '.globl last; last: .quad zero, last' | many_sections 66000
	packs_alike
	ordered last
}

order_needs_extended_indices()
{
	many_sections 66000 </dev/null
	atf_check_equal '' "$(section_field m.o .symtab_shndx 1)"
	ordered '*' zero
	atf_check_equal .symtab_shndx "$(section_field p.o .symtab_shndx 1)"
}

no_symbols()
{
	from_yaml <<-END
		Sections:
		  - { Name: .data, Type: SHT_PROGBITS, Flags: [ SHF_ALLOC ],
		      Size: 1 }
		Symbols: []
	END
	every_kind_packs_alike
}

atf_init_test_cases()
{
	add_for_clang order debug_sections llvm_tables
	add_everywhere order_of_bss
	add_on arm order_of_followers order_of_thumb
	add_on amd64 order_of_sets order_warns groups extended_numbering \
	    order_needs_extended_indices no_symbols
}
