# What kobj pack does to relocations and symbols.

# shellcheck source=tests/pack/common.sh
. "$(atf_get_srcdir)/common.sh"

code_and_data()
{
	case $cpu in
	arm | aarch64) call='bl f' ;;
	amd64 | i386) call='call f' ;;
	mips*) call='bal f' ;;
	vax) call="calls \$0, f" ;;
	*) call=$far_code ;;
	esac
	assemble <<-END
		start: $call
		.data
		.dc.a x + 8, x - 4, start + 1
	END
	exports $base+0x500 T f 0x5000 D x 0x6000 D v
}

each_kind()
{
	code_and_data
	packs_alike
	encoded .text crel
	encoded .data crel
	packs_alike --relocs rel-data
	encoded .text "$native"
	encoded .data rel
	packs_alike --relocs rela
	encoded .text rela
	encoded .data rela
}

# Through any kind and back, a file is as if it had been packed just once.
round_trip()
{
	code_and_data
	pack
	mv p.o wanted.o
	for kind in $kinds; do
		pack --relocs "$kind"
		mv p.o m.o
		pack
		atf_check cmp p.o wanted.o
	done
}

compiled()
{
	for model in -fno-pic -fPIC; do
		compile "$1" $model
		every_kind_packs_alike
	done
	[ "${1%%-*}" = x86_64 ] || atf_check grep -q '^stub.*other_far' p.o.map
}

# linked_by LINKER: to the same bytes, after CREL and then RELA.
linked_by()
{
	atf_check -o ignore kobj pack --output p.o m.o
	atf_check -o ignore kobj pack --relocs rela --output p.o p.o
	for name in m p; do
		atf_check "$1" -e first -z noexecstack -o $name.out $name.o \
		    --defsym near_call=0x8000 --defsym far_call=0x8100 \
		    --defsym other_far_call=0x8200 --defsym table=0x9000 \
		    --defsym __aeabi_unwind_cpp_pr0=0
		atf_check llvm-objcopy-19 -O binary $name.out $name.bin
	done
	atf_check cmp m.bin p.bin
}

linked_by_lld()
{
	compile "$1"
	linked_by ld.lld-19
}

linked_by_ld()
{
	for model in -fno-pic -fPIC; do
		atf_check "$tools-gcc" -O2 $model -c -o m.o "$inputs/sample.c"
		linked_by "$tools-ld"
	done
}

# Byte for byte, where the addends stay explicit and the symbols stay put.
encoder_agrees_with_llvm()
{
	cat >m.s <<-END
		adrp x0, a + 0x12345
		add x0, x0, :lo12:a + 0x12345
		.skip 70000
		bl b
		.quad a - 0x7000000000000000
		.quad b + 0x7000000000000000
		b a
	END
	set -- llvm-mc-19 -triple aarch64 -filetype obj m.s
	atf_check "$@" --crel -o crel.o
	atf_check "$@" -o m.o
	pack
	atf_check_equal "$(bytes_of crel.o .crel.text)" \
	    "$(bytes_of p.o .crel.text)"
}

# addend_is fitting|unfit INSTRUCTION: it decides for its own section alone.
addend_is()
{
	assemble <<-END
		$2
		.section .rodata
		.dc.a x
	END
	exports $base D x
	packs_alike
	encoded .text "$([ "$1" = fitting ] && echo crel || echo crel-explicit)"
	encoded .rodata crel
}

aarch64_addends()
{
	addend_is fitting 'add x0, x0, :lo12:x + 2047'
	addend_is fitting 'add x0, x0, :lo12:x - 2048'
	addend_is unfit 'add x0, x0, :lo12:x + 2048'
	addend_is fitting 'ldr x0, [x0, :lo12:x + 0x3ff8]'
	addend_is unfit 'ldr x0, [x0, :lo12:x + 0x4000]'
	addend_is fitting 'adrp x0, x + 0xfffff'
	addend_is unfit 'adrp x0, x + 0x100000'
	addend_is fitting 'movk x0, :abs_g1_nc:x - 0x8000'
	addend_is unfit 'movk x0, :abs_g1_nc:x + 0x8000'
	addend_is unfit '.reloc ., R_AARCH64_NONE, x + 1; nop'
}

amd64_addends()
{
	addend_is fitting '.long x + 0x7fffffff'
	addend_is unfit '.long x + 0x80000000'
	addend_is fitting '.quad x + 0x7fffffffffffffff'
}

# overlap NAME TYPE OFFSET: two fields of 8 bytes, the first at 0.
overlap()
{
	from_yaml <<-END
		Sections:
		  - { Name: .data, Type: SHT_PROGBITS, Flags: [ SHF_ALLOC ],
		      Content: '0100000000000000020000000000000003' }
		  - { Name: .$1.data, Type: SHT_$2, Info: .data, Relocations: [
		      { Offset: 0, Symbol: x, Type: R_X86_64_64 },
		      { Offset: $3, Symbol: x, Type: R_X86_64_64 } ] }
		Symbols: [ { Name: x, Binding: STB_GLOBAL } ]
	END
	exports 0x1122334455667788 D x
	every_kind_packs_alike
}

overlaps()
{
	overlap rela RELA 7
	pack
	encoded .data crel-explicit
	pack --relocs rel-data
	encoded .data rela
	overlap rela RELA 8
	pack
	encoded .data crel
	overlap rel REL 7
	encoded .data rel
}

# Its addend has no known place, and another loader may know the type.
unknown_type_is_kept()
{
	echo '.quad x@tpoff + 5' | assemble
	pack
	encoded .text crel-explicit
	atf_check -o match:'R_X86_64_TPOFF64 .* x \+ 5' llvm-readelf-19 -r p.o
}

# BE8 code is little-endian, so its fields cannot be read like the data's.
reversed_code()
{
	echo 'bl f; movw r0, :lower16:f + 4; .data; .word f + 8' |
	    assemble -EB -march=armv7-a
	atf_check "$tools-ld" -r -EB --be8 -o be8.o m.o
	mv be8.o m.o
	exports $base+0x500 T f
	every_kind_packs_alike
	encoded .text rel
	encoded .data rela
}

symbol_names()
{
	llvm-readelf-19 -sW "$1" |
	    awk '$1 + 0 > 0 && $4 != "SECTION" { print $8 }' |
	    paste -s -d ' ' -
}

symbols_by_first_use()
{
	assemble <<-END
		.file "one.c"
		early: .byte 0
		.file "two.c"
		a: b: c: unused: .byte 0
		.globl idle, x, y, z
		.comm common1, 1
		.comm common2, 8
		.data
		.quad z, common2, x, common1, y
		.long early@GOT, b@GOT, a@GOT, c@GOT
	END
	exports 1 D x 2 D y 3 D z
	packs_alike
	locals='m.s one.c early two.c unused c a b'
	atf_check -o match:"^$locals z x y idle common1 common2" \
	    echo "$(symbol_names p.o)"
}

# The loader lays these out in the order of the symbols, as it does any COMMON.
large_commons()
{
	assemble <<-'END'
		.largecomm first, 8, 8
		.largecomm second, 16, 8
		.data
		.quad second, first
	END
	every_kind_packs_alike
}

# Such a section may hold indices of symbols, in a form that is not known.
unknown_user_of_symbols()
{
	from_yaml <<-END
		Sections:
		  - { Name: .data, Type: SHT_PROGBITS, Flags: [ SHF_ALLOC ],
		      Size: 8 }
		  - { Name: .rela.data, Type: SHT_RELA, Info: .data,
		      Relocations: [ { Symbol: y, Type: R_X86_64_64 } ] }
		  - { Name: .own, Type: 0x80000001, Link: .symtab, Size: 4 }
		Symbols: [ { Name: x, Binding: STB_GLOBAL },
		  { Name: y, Binding: STB_GLOBAL } ]
	END
	pack
	atf_check_equal 'x y' "$(symbol_names p.o)"
}

atf_init_test_cases()
{
	add_everywhere each_kind round_trip
	add_for_clang compiled linked_by_lld
	add_on 'arm aarch64 amd64' linked_by_ld
	add_on aarch64 encoder_agrees_with_llvm aarch64_addends
	add_on amd64 amd64_addends overlaps unknown_type_is_kept \
	    symbols_by_first_use large_commons unknown_user_of_symbols
	add_on arm reversed_code
}
