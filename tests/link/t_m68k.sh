# What only the m68k has.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# refer_to_slots COUNT TYPE
refer_to_slots()
{
	seq "$1" | sed 's/.*/&0 D s&/' >kernel
	seq "$1" | sed "s/.*/.reloc ., $2, s&; .short 0/" | assemble
}

offsets_of_slots()
{
	refer_to_slots 32 R_68K_GOT8O
	link
	atf_check_equal 0x7c "$(value_at $((base + 2 * 31)) 1)"
	refer_to_slots 33 R_68K_GOT8O
	refused 'R_68K_GOT8O .*s33.*range'
	refer_to_slots 8192 R_68K_GOT16O
	link
	atf_check_equal 0x7ffc "$(value_at $((base + 2 * 8191)) 2)"
	refer_to_slots 8193 R_68K_GOT16O
	refused 'R_68K_GOT16O .*s8193.*range'
}

# The slot is the word after the field.
refer_to_next_word()
{
	echo ".section .rodata; .reloc ., R_68K_GOT8, unused + $1 - 4; .long 0" |
	    assemble
}

byte_to_a_slot()
{
	for distance in -128 127; do
		refer_to_next_word $distance
		link
		holds .rodata "($distance & 255) << 24" 0x1000
	done
	for distance in -129 128; do
		refer_to_next_word $distance
		refused 'R_68K_GOT8 .*range'
	done
}

# R_68K_PC16 takes a stub only in a branch.
far_branches_with_pc16()
{
	exports 0x1000 T f 0x2000 D v
	printf '%s\n' 'bsr.w f' 'beq.w f' 'jsr f(%pc)' 'jmp f(%pc)' |
	    assemble -mcpu=68000 --pcrel
	link
	stubs 1
	for source in 'lea (f:w,%pc), %a0' 'movem.l (v:w,%pc), #0x6100' \
	    '.data; bsr.w f'; do
		echo "$source" | assemble
		refused 'R_68K_PC16 .*range'
	done
}

# The stub for R_68K_PLT16 leads to the symbol, so prelinking must keep that.
own_function_by_plt()
{
	assemble <<-'END'
		bsr.w f@PLTPC
		.section .text.gap, "ax"
		.skip 1 << 16
		.section .text.f, "ax"
		.globl f
		.long 0
		f: rts
	END
	judged stub
	packs_alike
}

# Each line has a kernel's CPU, and then those whose modules it can run.
instruction_sets()
{
	while read -r theirs takes; do
		echo 'f: rts' | assemble -mcpu="$theirs"
		atf_check "$tools-ld" -e 0 -o kernel.elf m.o
		for ours in 68000 68040 cpu32 5206 5208 5307 5475 51qe; do
			echo rts | assemble -mcpu=$ours
			case " $theirs $takes " in
			*" $ours "*) link --kernel kernel.elf ;;
			*) refused 'instruction set' --kernel kernel.elf ;;
			esac
		done
	done <<-END
		68000
		68040 68000
		cpu32 68000
		5206 5307
		5307 5206
		5208 5206
		5475 5206
		51qe 5206 5208 5307
	END
}

atf_init_test_cases()
{
	add_on m68k offsets_of_slots byte_to_a_slot \
	    far_branches_with_pc16 own_function_by_plt instruction_sets
}
