# The loader on tables that kobj pack did not write.

# shellcheck source=tests/pack/common.sh
. "$(atf_get_srcdir)/common.sh"

clangs_crel()
{
	for model in -fno-pic -fPIC; do
		compile "$1" $model -Wa,--crel,--allow-experimental-crel
		atf_check_equal CREL "$(section_field m.o .crel.text.first 2)"
		mv m.o crel.o
		compile "$1" $model
		same_image m.o crel.o
		mv crel.o m.o
		every_kind_packs_alike
	done
}

# raw_table TYPE TEXT TABLE: symbols 5, 6 and 7 are imports. All in hexadecimal.
raw_table()
{
	from_yaml <<-END
		Sections:
		  - { Name: .text, Type: SHT_PROGBITS, Content: '$2',
		      Flags: [ SHF_ALLOC, SHF_EXECINSTR ], AddressAlign: 4 }
		  - { Name: .crel.text, Type: SHT_PROGBITS, ShType: $1,
		      Link: .symtab, Info: 1, Content: '$3' }
		Symbols: [ { Name: a }, { Name: b }, { Name: c }, { Name: d },
		  { Name: five, Binding: STB_GLOBAL },
		  { Name: six, Binding: STB_GLOBAL },
		  { Name: seven, Binding: STB_GLOBAL } ]
	END
	exports $base+0x500+"${thumb:-0}" T five $base+0x600 T six \
	    $base+0x700 T seven
}

# crel_gives TEXT TABLE WORD...: before packing, and after.
crel_gives()
{
	raw_table 0x40000014 "$1" "$2"
	shift 2
	link
	holds .text "$@"
	every_kind_packs_alike
}

aarch64_vector()
{
	crel_gives 0000009400000094 1603069b020901 0x940001bf94000180
}

arm_vector()
{
	crel_gives 0000000000000000 16070502080c7c $base+0x508 $base+0x504
}

addends_in_place()
{
	crel_gives 08000000fcffffff 1203050204 $base+0x508 $base+0x4fc
}

# With its flags, the step from 8 to 0 has 67 bits.
backward_step()
{
	crel_gives "$(printf %032d 0)" 1447050101c1ffffffffffffffff0f01 \
	    $base+0x601 $base+0x501
}

# arm_call INSTRUCTION TYPE ADDEND WORD: a call of five, which is 0x500 on.
arm_call()
{
	crel_gives "$1" "0f0705$2$3" "$4"
}

arm_bias()
{
	arm_call feffffeb 1c 00 0xeb00013e # as LLVM writes it
	arm_call feffffeb 1c 04 0xeb00013f # and for five+4
	arm_call 000000eb 1c 78 0xeb00013e # as the ABI has it
	arm_call feffffeb 1c 78 0xeb00013e # in both places
	arm_call 000000eb 1c 00 0xeb000140 # five+8, by the ABI
	arm_call 3412000a 1d 78 0x0a00013e # junk in the field
	thumb=1
	arm_call fff7feff 0a 00 0xfa7ef000
	arm_call 00f000f8 0a 7c 0xfa7ef000
}

# Each kind of instruction that has a bias, as LLVM really writes it.
llvms_arm_instructions()
{
	cat >m.s <<-END
		.syntax unified
		.globl here
		bl f; blx f + 4; b f - 4; beq f + 8
		ldr r0, here; ldrd r0, r1, here + 4; adr r0, here
		movw r0, :lower16:f - 8; movt r0, :upper16:f - 8
		.thumb
		bl f; b.w f + 4; beq.w f; ldr.w r0, here; adr.w r0, here + 4
		.section .text.near, "ax"
		.balign 4
		here: .word f - 8, f - . - 8
	END
	set -- llvm-mc-19 -triple armv7a-linux-gnueabi -filetype obj m.s
	atf_check "$@" --crel -o crel.o
	atf_check "$@" -o m.o
	exports $base+0x500 T f
	same_image m.o crel.o
	mv crel.o m.o
	every_kind_packs_alike
}

# In RELA a field means nothing, so it must not gain a meaning in CREL.
arm_bias_in_rela()
{
	for addend in 0 0x4000000; do
		from_yaml <<-END
			Sections:
			  - { Name: .text, Type: SHT_PROGBITS,
			      Flags: [ SHF_ALLOC ], Content: feffffeb }
			  - { Name: .rela.text, Type: SHT_RELA, Info: .text,
			      Relocations: [ { Symbol: f, Type: R_ARM_CALL,
			      Addend: $addend } ] }
			Symbols: [ { Name: f, Binding: STB_GLOBAL } ]
		END
		exports $base+0x500-$addend T f
		link
		holds .text 0xeb000140
		every_kind_packs_alike
	done
}

# A table in each encoding, for a word each. The last has its addend in place.
mixed()
{
	case $cpu in
	aarch64) number=257 ;;
	sparc64) number=32 ;;
	mips64) number=18 ;;
	sparc) number=3 ;;
	alpha | arm | mips) number=2 ;;
	*) number=1 ;;
	esac
	# That type is a pointer. CREL has it in LEB128.
	[ $number -eq 257 ] && leb=8102 || leb=$(printf %02x $number)
	rest=$(printf "%0$((2 * width - 2))d" 0)
	# An explicit addend hides what its field holds, except on SuperH.
	[ "$cpu" = sh4 ] && hidden=00 || hidden=ff
	words=01$rest$hidden$rest$hidden${rest}04
	[ "$order" = LSB ] && words=$words$rest || words=$rest$words
	from_yaml <<-END
		Sections:
		  - { Name: .data, Type: SHT_PROGBITS, Flags: [ SHF_ALLOC ],
		      Content: '$words' }
		  - { Name: .rel.data, Type: SHT_REL, Info: .data,
		      Relocations: [ { Symbol: x, Type: $number } ] }
		  - { Name: .rela.data, Type: SHT_RELA, Info: .data,
		      Relocations: [ { Offset: $width, Symbol: x,
		      Type: $number, Addend: 2 } ] }
		  - { Name: .crel.data, Type: SHT_CREL, Info: .data,
		      Relocations: [ { Offset: $((2 * width)), Symbol: x,
		      Type: $number, Addend: 3 } ], Link: .symtab }
		  - { Name: .more, Type: SHT_CREL, Info: .data, Link: .symtab,
		      Content: '08$(printf %x $((3 * width << 2 | 3)))01$leb' }
		Symbols: [ { Name: x, Binding: STB_GLOBAL } ]
	END
	exports 0x5000 D x
	link
	holds .data 0x5001 0x5002 0x5003 0x5004
	every_kind_packs_alike
}

# Android's packed tables, RELR, and a type that nobody has.
unknown_table()
{
	message='\.crel\.text is a relocation section of unknown type'
	for type in 0x60000001 0x60000002 19 0x40000015; do
		raw_table $type 0000000000000000 16070502080c7c
		refused "$message"
		pack_refused "$message"
	done
}

# Too few entries, too many, a cut one, and a number without end.
malformed_crel()
{
	for table in 1607050208 0e070502080c7c 16070502080c \
	    0e07058080808080808080808080800000; do
		raw_table 0x40000014 0000000000000000 $table
		refused '\.crel\.text is cut short or malformed'
		pack_refused '\.crel\.text is cut short or malformed'
	done
}

# stored NAME TEXT_WORD...: from inputs/stored.s, in version 1 of its format.
stored()
{
	atf_check -o save:m.o basenc --base16 -d "$inputs/$1.hex"
	shift
	exports $base+0x500 T function 0x5000 D variable
	link
	holds .text "$@"
	holds .data 0x5008 0x4ffc $base+4
}

atf_init_test_cases()
{
	add_for_clang clangs_crel
	add_on aarch64 aarch64_vector
	add_on amd64 backward_step
	add_on arm arm_vector addends_in_place arm_bias arm_bias_in_rela \
	    llvms_arm_instructions unknown_table malformed_crel
	add_everywhere mixed
	for kind in $kinds; do
		add "stored_$(echo "$kind" | tr - _)" \
		    "use aarch64; stored $kind" \
		    0xd0e0002094000140 0xd65f03c0910d1400
	done
	add stored_prelinked 'use aarch64; stored prelinked' \
	    0xd0e0002094000140 0xd65f03c0910d1400
	add stored_prelinked_arm \
	    'use arm; stored arm-prelinked 0xeb00013e 0xe3060345'
	add stored_arm 'use arm; stored arm-crel 0xeb00013e 0xe3060345'
}
