# shellcheck shell=sh
# For tests of kobj link. They turn m.s into m.o, and that, against the symbols
# in ./kernel, into ./image and ./map.

# shellcheck source=tests/cases.sh
. "$KOBJ_SOURCE/tests/cases.sh"
# shellcheck source=tests/cpu/common.sh
. "$KOBJ_SOURCE/tests/cpu/common.sh"

base=0x40000000
judge=$(atf_get_srcdir)/../conformance/judge

# add_on 'CPU...' FUNCTION...: a test case for each pair.
add_on()
{
	cpus=$1
	shift
	for function; do
		for each in $cpus; do
			add "${function}_$each" "use $each; $function"
		done
	done
}

add_everywhere()
{
	add_on "$CPUS" "$@"
}

use()
{
	cpu=$1
	describe_cpu "$cpu"
	width=$((class / 8))
	exports 0x1000 T unused
}

# assemble [OPTION]... <SOURCE
# shellcheck disable=SC2120
assemble()
{
	{
		[ "$cpu" != arm ] || echo .syntax unified
		# With no symbol at all, an object cannot be told from a stripped one.
		echo '.file "m.s"'
		# PA-RISC's assembler takes a semicolon to begin a comment.
		if [ "$cpu" = hppa ]; then tr ';' '\n'; else cat; fi
	} >m.s
	# shellcheck disable=SC2086 # a list of words
	atf_check ${assembler:-$tools-as $as_flags} "$@" -o m.o m.s
}

# exports [ADDRESS LETTER NAME]...: an address may be an expression. That of
# a Thumb function is odd, so on ARM the rest are declared to be ARM code.
exports()
{
	while [ $# -gt 0 ]; do
		printf '%08x %s %s\n' $(($1)) "$2" "$3"
		shift 3
	done >kernel
}

# link [OPTION]...
# shellcheck disable=SC2120
link()
{
	atf_check -o save:map kobj link --base $base --kernel kernel \
	    --kernel-isa arm --output image "$@" m.o
}

# refused PATTERN [OPTION]...
refused()
{
	pattern=$1
	shift
	rm -f image
	atf_check -s exit:1 -e match:"$pattern" -e match:'m\.o' kobj link \
	    --base $base --kernel kernel --kernel-isa arm --output image "$@" m.o
	atf_check test ! -e image
}

# judged CLASS [OPTION]...: the image is a linker's, but for GOT and stubs.
judged()
{
	verdict=$1
	shift
	atf_check -o inline:"$verdict\tm.o\n" "$judge" --base $base "$@" m.o
}

# kernel.elf, which was made of kernel.o, takes m.o if and only if ld would.
agrees_with_ld()
{
	if "$tools-ld" -e 0 -o both kernel.o m.o; then
		atf_check -o ignore kobj link --kernel kernel.elf m.o
	else
		atf_check -s exit:1 -e match:'kernel' \
		    kobj link --kernel kernel.elf m.o
	fi
}

# The image is the same from each form that kobj pack gives the module.
packs_alike()
{
	link
	mv m.o plain.o
	mv image plain
	for form in --relocs=rela --relocs=crel --relocs=rel-data --prelink; do
		atf_check -o ignore kobj pack $form --output m.o plain.o
		link
		atf_check cmp plain image
	done
	mv plain.o m.o
}

# The address of each section or stub of a name.
address_of()
{
	awk -F '\t' -v name="$1" '$5 == name { print $2 }' map
}

# value_at ADDRESS [SIZE]
value_at()
{
	[ "$order" = LSB ] && endian=little || endian=big
	echo "0x$(od -An --endian="$endian" -j $(($1 - base)) \
	    -N "${2:-$width}" -tx"${2:-$width}" image | tr -d ' ')"
}

# holds SECTION VALUE...: it starts with these address-sized words.
holds()
{
	at=$(address_of "$1")
	shift
	for expected; do
		atf_check_equal "$(printf %x $((expected)))" \
		    "$(printf %x "$(value_at "$at")")"
		at=$((at + width))
	done
}

# in_order SECTION...
in_order()
{
	printf '%s\n' "$@" >wanted
	cut -f 5 map | grep -Fxf wanted >found
	atf_check diff wanted found
}

stubs()
{
	atf_check_equal "$1" "$(grep -c '^stub' map)"
}

# code_is ADDRESS SIZE [OBJDUMP_OPTION]... <INSTRUCTIONS
code_is()
{
	start=$(($1)) size=$2
	shift 2
	cat >wanted
	"$tools-objdump" -Dz -b binary -m "$cpu" --adjust-vma=$base \
	    --start-address=$start --stop-address=$((start + size)) "$@" image |
	    sed -n 's/^ *[0-9a-f]*:\t[^\t]*\t//p' |
	    sed 's,[[:space:]]*\(@\|;\|//\).*,,; s/\t/ /g' >found
	atf_check diff wanted found
}

# poke OFFSET BYTE...: change m.o.
poke()
{
	at=$(($1))
	shift
	for byte; do
		printf %b "\\0$(printf %o $((byte)))"
	done | dd of=m.o bs=1 seek=$at conv=notrunc status=none
}
