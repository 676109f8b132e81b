# shellcheck shell=sh disable=SC2034,SC2154 # it shares variables with the tests
# Read a table of relocation types, and build objects from its rows.
#
# A row's columns are:
#	number, name	the ABI's
#	code		a: code aligned to a word, t: to a halfword, d: data
#	value		how X, the value to be stored, comes from the symbol S,
#			the addend A, the place P, the GOT and its slot G; for
#			`slot` and `origin`, the judge follows the reference;
#			or = and then S + A in terms of x, place and got
#	range		LOW:HIGH:STEP or, if it has gaps, FITS,.../FAILS,...
#	past		what one step past the range gives: error, stub or wrap
#	addends		two that the field can hold
#	oracles		who gives the expected bytes: ld, lld or as
#	instruction	assembly, with @ for the addend or for X
#
# A type that one row cannot test, such as half of a pair, has only its number,
# its name, the word `in`, and the path of the test program that tries it.
#
# Row N of ./rows has the Nth 16 bytes of .text, and the import sN.

# use_target TARGET [MSB]
use_target()
{
	target=$1
	describe_cpu "$target"
	order=${2:-$order}
	case $target$order in
	armMSB) triple=armebv7a ;;
	aarch64MSB) triple=aarch64_be ;;
	esac
	# lld makes a stub for a branch that wraps round address 0.
	[ "$class" = 32 ] || base=0x240000000
	got=$((base + 4096))
	sed '/^#/d; /^$/d' "$KOBJ_SOURCE/tests/cpu/$target/types.txt" >listed
	awk '$3 != "in"' listed >table
	cp table rows
}

# each_row FUNCTION [ARG]...: call it with a variable set for each column.
each_row()
{
	row=0 slot=$((got - class / 8))
	while read -r number name code value range past addends oracles \
	    instruction <&3; do
		# Data is unaligned, and Thumb code is not aligned to a word.
		case $code in
		a) offset=$((row * 16)) ;;
		d) offset=$((row * 16 + 1)) ;;
		t) offset=$((row * 16 + 2)) ;;
		esac
		[ "${sign:-}" = + ] && addend=${addends#*,} ||
		    addend=${addends%,*}
		case $value in
		G[+-]*) slot=$((slot + class / 8)) ;;
		esac
		row=$((row + 1))
		"$@"
	done 3<rows
}

split_range()
{
	low=$((${range%%:*})) step=$((${range##*:})) high=${range#*:}
	high=$((${high%:*}))
}

# cell NUMBER: the row's assembly, with NUMBER for @.
cell()
{
	echo ".org $offset"
	case $target$code in
	arma) echo .arm ;;
	armt) echo .thumb ;;
	esac
	case $instruction in
	*@*) echo "${instruction%@*}$(($1))${instruction#*@}" ;;
	*) echo "$instruction" ;;
	esac
}

cell_with_addend()
{
	cell "$addend"
}

# assemble_cells FILE: make cells.bin, and print it in hexadecimal.
assemble_cells()
{
	echo ".org $((rows * 16))" >>"$1"
	assemble_with="llvm-mc-19 -triple $triple -filetype=obj"
	[ -n "$triple" ] || assemble_with="$tools-as $as_flags"
	$assemble_with -o cells.o "$1" &&
	    llvm-objcopy-19 -O binary -j .text cells.o cells.bin &&
	    od -An -v -tx1 cells.bin | tr -d ' \n'
}

# The row's symbol, and its index: the mapping symbols come first.
pick_symbol()
{
	case $value in
	none) index=0 ;;
	slot) index=$((2 * rows + 1)) ;;
	origin) index=$((2 * rows + 2)) ;;
	*) index=$((rows + row)) ;;
	esac
}

entry_yaml()
{
	pick_symbol
	echo "  - { Offset: $offset, Symbol: $index, Type: $number,"
	echo "      Addend: $(($1 * addend)) }"
}

sleb128()
{
	rest=$1
	while [ "$rest" -lt -64 ] || [ "$rest" -gt 63 ]; do
		printf %02x $((rest & 127 | 128))
		rest=$((rest >> 7))
	done
	printf %02x $((rest & 127))
}

# No tool writes CREL without addends.
entry_crel()
{
	pick_symbol
	printf %02x $(((offset - last_offset) << 2 | 3))
	sleb128 $((index - last_index))
	sleb128 $((number - last_number))
	last_offset=$offset last_index=$index last_number=$number
}

relocations_yaml()
{
	case $1 in
	rel) type=SHT_REL ;;
	rela) type=SHT_RELA ;;
	*) type=SHT_CREL ;;
	esac
	printf -- '- Name: .%s.text\n  Type: %s\n  Info: .text\n' "$1" $type
	echo '  Link: .symtab'
	if [ "$1" = crel ]; then
		last_offset=0 last_index=0 last_number=0
		printf '  Content: "%02x%02x' $((rows << 3 & 127 | 128)) \
		    $((rows >> 4))
		each_row entry_crel
		echo '"'
	else
		echo '  Relocations:'
		each_row entry_yaml "$([ "$1" = rel ] && echo 0 || echo 1)"
	fi
}

mapping_symbol_yaml()
{
	[ "$target$code" = aarch64a ] && code=x
	echo "- { Name: \$$code.$row, Section: .text,"
	echo "    Value: $((offset & ~15)) }"
}

import_yaml()
{
	echo "- { Name: s$row, Binding: STB_GLOBAL }"
}

# Tag_CPU_arch is ARMv7.
attributes_yaml()
{
	[ "$order" = LSB ] && before='' after=000000 || before=000000 after=''
	echo "- { Name: .ARM.attributes, Type: SHT_ARM_ATTRIBUTES, Content:" \
	    "\"41${before}11${after}61656162690001${before}07${after}060a\" }"
}

# build_object ENCODING CONTENT
build_object()
{
	{
		echo '--- !ELF'
		echo "FileHeader: { Class: ELFCLASS$class,"
		echo "  Data: ELFDATA2$order,"
		[ -z "$elf_flags" ] || echo "  Flags: [ $elf_flags ],"
		echo "  Type: ET_REL, Machine: $elf_machine }"
		echo 'Sections:'
		echo '- { Name: .text, Type: SHT_PROGBITS, AddressAlign: 16,'
		echo "    Flags: [ SHF_ALLOC, SHF_EXECINSTR ],"
		echo "    Content: \"$2\" }"
		relocations_yaml "$1"
		[ "$target" != arm ] || attributes_yaml
		echo 'Symbols:'
		each_row mapping_symbol_yaml
		each_row import_yaml
		echo '- { Name: slot, Binding: STB_GLOBAL }'
		echo '- { Name: _GLOBAL_OFFSET_TABLE_, Binding: STB_GLOBAL }'
	} >"$1.yaml"
	yaml2obj-19 -o "$1.o" "$1.yaml" || atf_fail "yaml2obj failed"
}

# Make rel.o and crel.o, with addends in place, and rela.o and crela.o.
build_objects()
{
	rows=$(wc -l <rows)
	each_row cell_with_addend >cells.s
	content=$(assemble_cells cells.s) || atf_fail "the assembler failed"
	build_object rel "$content"
	build_object crel "$content"
	each_row cell 0 >cells.s
	content=$(assemble_cells cells.s) || atf_fail "the assembler failed"
	build_object rela "$content"
	build_object crela "$content"
}

# The value of a row that does not depend on its symbol.
fixed_value()
{
	GOT=$got G=$slot A=$((addend)) P=$((base + offset))
	# shellcheck disable=SC2004 # the text of a formula
	echo $(($value))
}

# The row's line in the kernel's symbols, such that its value is $x.
aim()
{
	place=$((base + offset)) letter=D
	case $value in
	S+A-P | call) address=$((x + place)) ;;
	thumb-call) address=$((x + place | 1)) ;;
	=*) address=$((${value#=})) ;;
	S+A-GOT) address=$((x + got)) ;;
	S+A-Pa) address=$((x + (place & ~3))) ;;
	S+A-P-?) address=$((x + place + ${value##*-})) ;;
	page) address=$((x + (place & ~4095) + row * 37 % 4096)) ;;
	*) address=$((x)) ;;
	esac
	case $value in
	*call) letter=T ;;
	esac
	address=$((address - addend))
	[ "$class" = 64 ] || address=$((address & 0xffffffff))
	printf '%08x %s s%d\n' "$address" "$letter" "$row"
}
