# shellcheck shell=sh
# Sections and symbols that ld knows by their names, or by more than their flags.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# lies_with SECTION FLAGS NAME...: each goes on that one's page, whatever its flags.
lies_with()
{
	model=$1 flags=$2
	shift 2
	for name; do
		assemble <<-END
			.text; .long 0
			.section .rodata; .long 0
			.data; .long 0
			.section .unnamed, "$flags"; .long 0
		END
		atf_check llvm-objcopy-19 --rename-section ".unnamed=$name" m.o
		link
		atf_check_equal "$name $(($(address_of "$model") >> 12))" \
		    "$name $(($(address_of "$name") >> 12))"
	done
}

segments_by_name()
{
	lies_with .text a .text.x .gnu.linkonce.t.x
	lies_with .data a .data.x .data1 .bss.x .gnu.linkonce.d.x .data.rel.rox
	lies_with .rodata aw .data.rel.ro .data.rel.ro.local.x
	lies_with .rodata a .textual .database .gnu.linkonce.r.x
}

empty_section_of_a_script()
{
	echo '.data; .dc.a first, last' | assemble
	mv m.o in.o
	echo 'SECTIONS { .table : { first = .; *(.table) last = .; } }' >script
	atf_check "$tools-ld" -r -T script -o m.o in.o
	link
	first=$(value_at "$(address_of .data)")
	holds .data "$first" "$first"
}

# Each table follows its functions, under any order.
link_order()
{
	for name in a b c; do
		echo ".section .text.$name, \"ax\"; $name: .long 0"
		echo ".section .table, \"ao\", %progbits, $name; .dc.a $name"
		echo ".section .counts, \"awo\", %progbits, $name; .dc.a $name"
	done | assemble
	for seed in 1 2 3; do
		link --shuffle $seed
		functions=$(awk '$5 ~ /^\.text\./ { print $2 }' map)
		for table in .table .counts; do
			at=$(address_of $table | head -n 1)
			for function in $functions; do
				atf_check_equal $((function)) $(($(value_at "$at")))
				at=$((at + width))
			done
		done
	done
}

# The kernel has both names. Only a COMDAT definition may have them too.
groups_and_visibility()
{
	assemble <<-END
		.section .data.g, "awG", %progbits, grouped, comdat
		.globl grouped
	grouped: .long 0
		.data
		.weak protected
		.protected protected
	protected: .dc.a grouped, protected
	END
	exports 0x1234 D grouped 0x5678 D protected
	link
	holds .data 0x1234 "$(address_of .data)"
	echo '.section .data.g, "awG", %progbits, grouped
	    .globl grouped; grouped: .long 0' | assemble
	refused 'duplicate symbol grouped'
}

own_dso_handle()
{
	exports 0x1234 D __dso_handle
	echo '.data; .dc.a __dso_handle' | assemble
	link
	holds .data "$(address_of .data)"
	echo '.data; .globl __dso_handle; __dso_handle: .dc.a __dso_handle' |
	    assemble
	link
	holds .data "$(address_of .data)"
}

many_missing_symbols()
{
	seq 3000 | sed 's/^/.dc.a absent/' | assemble
	refused '3000 symbols are missing'
	kobj link --kernel kernel m.o 2>&1 | wc -l >count
	atf_check test "$(cat count)" -le 101
}

atf_init_test_cases()
{
	add_everywhere segments_by_name empty_section_of_a_script link_order \
	    groups_and_visibility own_dso_handle many_missing_symbols
}
