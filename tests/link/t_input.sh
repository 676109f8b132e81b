# shellcheck shell=sh
# Bad objects: each is refused with its cause, and leaves no image.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# The offsets below are those of ELF32. Sections 1 to 7 are .text, .rel.text,
# .data, .bss, .ARM.attributes, .symtab and .strtab.
good_object()
{
	use arm
	assemble <<-END
		.globl f
	f:	.long f
	END
	link
}

word()
{
	od -An -j $(($1)) -N 4 -tu4 m.o
}

header()
{
	echo $(($(word 32) + $1 * 40))
}

contents()
{
	word "$(header "$1") + 16"
}

last_symbol()
{
	echo $(($(contents 6) + $(word "$(header 6) + 20") - 16))
}

# spoil PATTERN OFFSET BYTE...
spoil()
{
	pattern=$1
	shift
	cp m.o good.o
	poke "$@"
	refused "$pattern"
	mv good.o m.o
}

not_an_object()
{
	use arm
	echo 'int f(void) { return 0; } /* the source, not its object */' >m.o
	refused 'not an ELF'
	: >m.o
	refused 'not an ELF'
}

already_linked()
{
	good_object
	mv m.o f.o
	atf_check "$tools-ld" -e f -o m.o f.o
	refused 'relocatable'
	atf_check "$tools-ld" -shared -z notext -o m.o f.o
	refused 'relocatable'
}

file_header()
{
	good_object
	spoil 'CPU|machine' 18 250
	spoil 'class|64-bit' 4 2
	spoil 'class' 4 3
	spoil 'byte order' 5 3
	spoil 'section table' 46 41
	spoil 'name' 50 99
	spoil 'truncated' 35 0x7f
}

every_truncation()
{
	good_object
	for size in $(seq $(($(wc -c <m.o) - 1)) -1 4); do
		truncate -s "$size" m.o
		status=0
		kobj link m.o >map 2>message || status=$?
		read -r said <message
		case $status:$said in
		1:*truncated*) [ -s map ] || continue ;;
		esac
		atf_fail "at $size bytes: $said"
	done
}

section_headers()
{
	good_object
	spoil 'name' "$(header 1) + 2" 1
	spoil 'truncated.*\.text' "$(header 1) + 18" 1
	spoil 'truncated.*\.text' "$(header 1) + 20" 255 255 255 255
	spoil '\.text.*power of two' "$(header 1) + 32" 3
	spoil 'limit' "$(header 4) + 20" 0 0xf0 255 255
	spoil '\.rel\.text' "$(header 2) + 20" 7
	spoil '\.rel\.text' "$(header 2) + 24" 1
	spoil '\.rel\.text' "$(header 2) + 28" 99
	spoil '\.rel\.text' "$(header 2) + 36" 12
	spoil 'symbol table|\.symtab' "$(header 6) + 24" 99
	spoil 'symbol table|\.symtab' "$(header 6) + 36" 24
}

# Skipping it would leave the code unrelocated.
unknown_kind_of_relocation_section()
{
	good_object
	spoil '\.rel\.text.*0x40000015' "$(header 2) + 4" 0x15 0 0 0x40
}

symbols()
{
	good_object
	spoil 'name' "$(last_symbol) + 2" 1
	spoil 'f .*section' "$(last_symbol) + 14" 99
	spoil 'no end' "$(contents 7) + $(word "$(header 7) + 20") - 1" 120
}

relocations()
{
	good_object
	spoil '\.text\+0x1.*outside' "$(contents 2)" 1
	spoil '\.text\+0xfffffffe.*outside' "$(contents 2)" 254 255 255 255
	spoil '\.text\+0x0.*type 200' "$(contents 2) + 4" 200
	spoil 'symbol' "$(contents 2) + 5" 99
	spoil '\.bss' "$(header 2) + 28" 4
}

symbol_in_an_unloaded_section()
{
	use arm
	assemble <<-END
		.long note
		.section .comment
	note:	.byte 0
	END
	refused '\.comment.*no section that is loaded'
}

# A name cannot forge a row of the map, or drive the terminal.
names_stay_text()
{
	use arm
	assemble <<-'END'
		.section ".a\nstub\t%s\033[2J", "a"
		.long "%n%s"
	END
	refused '%n%s'
	exports 0x1234 D %n%s
	link
	stubs 0
	atf_check -o match:'	\.a\\x0astub\\x09%s\\x1b\[2J$' cat map
}

# Such as a signature.
trailing_bytes()
{
	good_object
	mv image wanted
	echo '~Module signature appended~' >>m.o
	link
	atf_check cmp wanted image
}

atf_init_test_cases()
{
	for name in not_an_object already_linked file_header \
	    every_truncation section_headers symbols relocations \
	    unknown_kind_of_relocation_section symbol_in_an_unloaded_section \
	    names_stay_text trailing_bytes; do
		add $name
	done
}
