# shellcheck shell=sh
# The ranges of the types whose value is the address of a GOT slot.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/../link/common.sh"
# shellcheck source=tests/relocs/table.sh
. "$(atf_get_srcdir)/table.sh"

# Make rela.o and crela.o, with the addend that gives the one row a value.
build_for_value()
{
	addend=0
	addend=$(($1 - $(fixed_value)))
	echo "$number $name $code $value - - $addend,$addend - $instruction" \
	    >rows
	(
		rows=1
		each_row cell 0 >cells.s
		content=$(assemble_cells cells.s)
		build_object rela "$content"
		build_object crela "$content"
	)
}

try_ends()
{
	split_range
	for x in $low $high; do
		build_for_value "$x"
		cell "$x" >expected.s
		rows=1 assemble_cells expected.s >/dev/null
		for encoding in rela crela; do
			mv $encoding.o m.o
			link
			atf_check cmp -n 16 cells.bin image
		done
	done
	for x in $((low - step)) $((high + step)); do
		build_for_value "$x"
		for encoding in rela crela; do
			mv $encoding.o m.o
			refused "$name .*range"
		done
	done
}

# Where the addend is added to the slot's address, it can reach the ends.
ends_by_addend()
{
	use_target "$1"
	exports 0x1234 D s1
	awk '$4 ~ /^G.*A/ && $6 == "error"' table >chosen
	atf_check test -s chosen
	while read -r line; do
		echo "$line" >rows
		each_row try_ends
	done <chosen
}

# ends_by_count SLOTS BEFORE AFTER DISASSEMBLY: refer to the last of so many
# slots, with a symbol between BEFORE and AFTER; then to one slot more.
ends_by_count()
{
	for slots in "$1" $(($1 + 1)); do
		{
			seq "$slots" | sed 's/.*/adrp x0, :got:s&/'
			echo "${2}s$slots$3"
		} | assemble
		seq "$slots" | sed 's/.*/&0 D s&/' >kernel
		[ "$slots" -eq "$1" ] || break
		link
		echo "$4" | code_is $((base + 4 * slots)) 4
	done
	refused "s$slots.*range"
}

offsets_of_slots()
{
	ends_by_count 4096 'ldr x0, [x1, #:gotoff_lo15:' ']' \
	    'ldr x0, [x1, #32760]'
	ends_by_count 4096 'ldr x0, [x1, #:gotpage_lo15:' ']' \
	    'ldr x0, [x1, #32760]'
	assembler='llvm-mc-19 -triple aarch64 -filetype=obj'
	ends_by_count 8192 \
	    'movz x0, 0; .reloc . - 4, R_AARCH64_MOVW_GOTOFF_G0, ' \
	    '' 'mov x0, #0xfff8'
}

# The GOT follows the read-only data, and the data begins the next page.
literal_loads()
{
	exports 0x1234 D s
	echo '.section .rodata; nop; ldr x0, :got:s; .org 0x100000' | assemble
	judged got
	echo '.section .rodata; ldr x0, :got:s; .org 0x100000' | assemble
	refused 'GOT_LD_PREL19.*range'
	echo '.data; .org 0xff000; ldr x0, :got:s' | assemble
	judged got
	echo '.data; .org 0xff004; ldr x0, :got:s' | assemble
	refused 'GOT_LD_PREL19.*range'
}

atf_init_test_cases()
{
	for each in $(cpus_with suites got); do
		add "ends_by_addend_$each" ends_by_addend "$each"
	done
	add_on aarch64 offsets_of_slots literal_loads
}
