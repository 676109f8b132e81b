# shellcheck shell=sh
# A kernel's symbols as text give the image that its ELF file does, or none.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# kernel_from [LD_OPTION]... <SOURCE: make kernel.elf.
kernel_from()
{
	assemble
	atf_check "$tools-ld" -e 0 -Ttext 0x8000 "$@" -o kernel.elf m.o
}

# nm_text [OPTION]...
nm_text()
{
	"$tools-nm" "$@" kernel.elf >kernel
}

# as_from_elf [OPTION]...: ./kernel gives that image, with no message.
as_from_elf()
{
	for file in kernel.elf kernel; do
		atf_check -o ignore kobj link --base $base --kernel $file \
		    --output $file.image "$@" m.o
	done
	atf_check cmp kernel.elf.image kernel.image
}

# in_doubt NAMES [OPTION]...
in_doubt()
{
	names=$1
	shift
	atf_check -s exit:1 -e match:"Thumb functions: $names \\(" \
	    -e match:'ELF file.*--kernel-isa' \
	    kobj link --base $base --kernel kernel --output none "$@" m.o
	atf_check test ! -e none
}

fails()
{
	atf_check -s exit:1 -e match:"$1" kobj link --kernel kernel m.o
}

odd_names()
{
	printf '%s\n' a 'a b' 'a  b' 'a # b' 'a #b' 'a#b' '#' '# a' 'a [b]' \
	    '[a]' 'T a' 'U' '10 T a' 'Box([]const u8).get' '{lambda()#1}' \
	    'größe' '関数 名' ' leading' 'trailing ' 'a	b' 'a@V1' '%s%n' >names
	sed 's/.*/.data; .globl "&"; .size "&", 4; "&": .long 0/' names |
	    kernel_from
	sed 's/.*/.data; .dc.a "&"/' names | assemble
	for options in '' -S -n '-g -p -r'; do
		# shellcheck disable=SC2086 # a list of words
		nm_text $options
		as_from_elf
	done
	llvm-nm-19 -S kernel.elf | sed 's/$/\r/' >kernel
	as_from_elf
}

part_of_a_name_is_no_name()
{
	echo '.dc.a get' | assemble
	for name in 'get it' 'get#1' 'get #1' 'get[1]' 'get [1] more' get@V1; do
		exports 0x1234 D "$name"
		fails 'get: undefined'
	done
}

remarks()
{
	echo '.data; .dc.a "a b", c' | assemble
	for remark in '\t[module]' ' [module]' '   [module] ' ' # why' ' #' \
	    '  #why' '\t#why' '\t[module] # why' '\tfile.c:12' '\302\240' \
	    '@@V2' '@@V2\t[module]'; do
		# shellcheck disable=SC2059 # the escapes are wanted
		printf "1234 D a b$remark\n5678 4 D c$remark\n   U d e\n" >kernel
		link
		holds .data 0x1234 0x5678
	done
}

# It matters only to a module that uses the name.
two_readings()
{
	printf '%s\n' '1000 D f [one]' '2000 D f [two]' '3000 D g' '4000 D g ' \
	    '5000 V h # weak' '6000 D h # strong' >kernel
	echo '.data; .dc.a h, "f [two]"' | assemble
	link
	holds .data 0x6000 0x2000
	echo '.weak g; .dc.a f, g' | assemble
	fails 'kernel: more than one address.*: g, f \(2 in all\)'
}

default_version()
{
	printf 'V1 { };\nV2 { } V1;\n' >versions
	kernel_from -shared --version-script versions <<-END
		.data
		.globl old, new
		.symver old, v@V1
		.symver new, v@@V2
	old:	.long 1
	new:	.long 2
	END
	echo '.data; .dc.a v' | assemble
	for options in '' -D; do
		nm_text $options
		as_from_elf
	done
	link
	holds .data "0x$(awk '$3 == "new" { print $1 }' kernel)"
}

# The string at an odd address, and the table, look to nm like functions.
mixed_kernel()
{
	kernel_from <<-END
		.arch armv7-a
		.globl arm, thumb, halfway, label, table, string, variable
		.type arm, %function
	arm:	bx lr
		.thumb_func
	thumb:	bx lr
		.thumb_func
	halfway:
		nop
	label:	nop; bx lr
	table:	.long 0
		.byte 0
	string:	.asciz "odd"
		.data
	variable:
		.long 0
	END
	nm_text
}

# uses SOURCE [ARCHITECTURE]
uses()
{
	echo "$1" | assemble -march="${2:-armv7-a}"
}

thumb_in_doubt()
{
	mixed_kernel
	uses 'bl thumb'
	in_doubt thumb
	in_doubt thumb --cpu armv7
	uses '.weak thumb; .long thumb, string'
	in_doubt thumb
	uses 'bl arm; .long table'
	in_doubt 'arm, table'
	atf_check -o match:text -e match:'warning.*Thumb: arm, table' \
	    kobj link --kernel kernel m.o
}

nothing_in_doubt()
{
	mixed_kernel
	uses '.globl thumb; .long variable, string; bl halfway'
	as_from_elf
}

settled_by_mapping_symbols()
{
	mixed_kernel
	nm_text --special-syms
	uses 'bl arm; b thumb; .long arm, thumb, table; .thumb; bl arm; bl thumb'
	as_from_elf
	uses '.long thumb, label'
	in_doubt 'label, thumb'
	echo "00008004 t \$a" >>kernel
	uses 'bl thumb'
	in_doubt thumb
}

settled_by_odd_addresses()
{
	mixed_kernel
	exports 0x8000 T arm 0x8005 T thumb 0x8006 T halfway
	uses 'bl arm; bl thumb'
	as_from_elf
	uses 'bl arm; bl thumb; bl halfway'
	in_doubt arm
}

settled_by_the_cpu()
{
	mixed_kernel
	uses 'bl arm; .long arm, table' armv4
	as_from_elf --cpu armv4
	uses '.thumb; bl thumb; .long thumb' armv7-m
	as_from_elf --cpu armv7m
	uses '.long table' armv7-m
	in_doubt table --cpu armv7m
}

settled_by_the_user()
{
	mixed_kernel
	uses 'bl arm; .long arm'
	as_from_elf --kernel-isa arm
	uses 'bl thumb; .long halfway, variable'
	as_from_elf --kernel-isa thumb
	nm_text --special-syms
	uses '.long thumb, table'
	as_from_elf --kernel-isa thumb
	atf_check -s exit:2 -e match:usage kobj link --kernel-isa mips m.o
}

# A function in ROM is known to the kernel only by its address.
absolute_function()
{
	exports 0x8000 A rom 0x8004 A constant
	uses 'bl rom; .long constant'
	in_doubt rom
}

messages_are_bounded()
{
	seq 5000 | awk '{ printf "%x T f%d\n", 4 * $1, $1 }' >kernel
	seq -f 'bl f%g' 5000 | assemble
	atf_check -s exit:1 -e save:message \
	    kobj link --kernel kernel --output image m.o
	atf_check grep -q 'f10, \.\.\. (5000 in all)' message
	printf '%0100000d T f\n' 0 | tr 0 z >kernel
	atf_check -s exit:1 -e save:other kobj link --kernel kernel m.o
	atf_check grep -q 'zz\.\.\. (100000 bytes)$' other
	atf_check test "$(cat message other | wc -c)" -lt 1000
}

atf_init_test_cases()
{
	add_on 'arm amd64' odd_names
	add_on amd64 part_of_a_name_is_no_name remarks two_readings \
	    default_version
	add_on arm thumb_in_doubt nothing_in_doubt settled_by_mapping_symbols \
	    settled_by_odd_addresses settled_by_the_cpu settled_by_the_user \
	    absolute_function messages_are_bounded
}
