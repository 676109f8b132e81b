# What only SuperH has.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# An addend may be in the field, in the entry, or in both; and stays whole.
addends_in_both_places()
{
	assemble <<-'END'
		.data
		.long unused + 4
		.reloc ., R_SH_DIR32, unused + 0x20
		.long 0
		.reloc ., R_SH_DIR32, unused + 0x300
		.long 5
	END
	mv m.o first.o
	for how in '--relocs rela' '--relocs rel-data' '--relocs crel' --prelink
	do
		# shellcheck disable=SC2086 # a list of words
		atf_check -o ignore kobj pack $how --output m.o first.o
		link
		holds .data 0x1004 0x1020 0x1305
	done
	# GNU ld reads only the field, so that is where the addends must stay.
	atf_check -o ignore kobj pack --output packed.o first.o
	atf_check -o ignore kobj pack --relocs rela --output m.o packed.o
	judged identical --kernel kernel
}

# R_SH_DIR8WPN, R_SH_DIR8WPL and R_SH_DIR8WPZ name their own section.
marks_of_relaxation()
{
	assemble -relax <<-'END'
		bt 1f
		mov.l 2f, r0
		mov.w 2f, r0
		1: nop
		2: .long 0
	END
	atf_check -o match:DIR8WPN -o match:DIR8WPL -o match:DIR8WPZ \
	    "$tools-readelf" -r m.o
	judged identical
	atf_check -o match:' 0 left for each load' \
	    kobj pack --prelink --output prelinked.o m.o
	echo '.reloc ., R_SH_DIR8WPN, unused; .short 0x8900' | assemble
	refused 'R_SH_DIR8WPN .*unused'
}

# assemble_for ISA: with its flags, whatever instructions are used.
assemble_for()
{
	echo 'f: nop' | assemble --isa="$1"
}

instruction_sets()
{
	isas='sh2 sh2e sh-dsp sh2a sh2a-nofpu sh3 sh3-dsp sh4 sh4-nofpu sh4al-dsp'
	for theirs in $isas; do
		assemble_for "$theirs"
		mv m.o kernel.o
		atf_check "$tools-ld" -e 0 -o kernel.elf kernel.o
		for ours in $isas; do
			assemble_for "$ours"
			agrees_with_ld
		done
	done
	echo nop | assemble --fdpic
	refused FDPIC
}

atf_init_test_cases()
{
	add_on sh4 addends_in_both_places marks_of_relaxation instruction_sets
}
