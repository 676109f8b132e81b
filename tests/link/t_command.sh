# shellcheck shell=sh
# kobj link as a command: its options, files and exit status.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

importer()
{
	use "${1:-arm}"
	assemble <<-END
		.data
		.dc.a function, variable
	END
	exports 0x8000 T function 0x9000 D variable
}

# Link against ./kernel, whatever its form.
imports_are_found()
{
	link
	holds .data 0x8000 0x9000
}

build_kernel()
{
	assemble <<-END
		.globl function, variable
		.type function, %function
	function:
		.long 0
		.data
	variable:
		.long 0
	END
	atf_check "$tools-ld" -N -e function -Ttext 0x8000 -Tdata 0x9000 \
	    --no-warn-rwx-segments -o kernel.elf m.o
}

kernel_as_elf()
{
	build_kernel
	importer "$cpu"
	cp kernel.elf kernel
	imports_are_found
}

kernel_as_nm()
{
	build_kernel
	importer "$cpu"
	for options in '' -n -S -g; do
		# shellcheck disable=SC2086 # perhaps none
		"$tools-nm" $options kernel.elf >kernel
		imports_are_found
	done
}

kernel_as_saved_by_hand()
{
	importer
	for text in \
	    '8000 T function\r\n9000 D variable\r\n' \
	    '\357\273\2778000 T function\n9000 D variable' \
	    '\n  8000  T  function  \n\n9000\tD\tvariable\n\n' \
	    '0x8000 T function\n0000000000009000 B variable\n' \
	    '     U other\n     w absent\n8000 W function\n9000 R variable\n' \
	    '7000 t function\n8000 T function\n9000 A variable\t[module]\n'; do
		# shellcheck disable=SC2059 # the escapes are wanted
		printf "$text" >kernel
		imports_are_found
	done
}

kernel_from_a_pipe()
{
	importer
	atf_check -o save:map -x "cat kernel | kobj link --base $base \
	    --kernel /dev/stdin --kernel-isa arm --output image m.o"
	holds .data 0x8000 0x9000
}

# fails PATTERN ARG...
fails()
{
	pattern=$1
	shift
	atf_check -s exit:1 -e match:"$pattern" kobj link "$@"
}

bad_kernel_text()
{
	importer
	printf '8000 T function\nvariable 9000\n' >kernel
	fails 'kernel:2' --kernel kernel m.o
	printf '8000 T function\n9000 D variable\n' | iconv -t UTF-16 >kernel
	fails 'kernel.*UTF-16' --kernel kernel m.o
	fails 'missing: No such file' --kernel missing m.o
}

# What a user without privilege reads from /proc/kallsyms.
kernel_of_zeros()
{
	importer
	exports 0 T function 0 D variable
	fails 'kernel.*every address is 0' --kernel kernel m.o
}

kernel_of_another_cpu()
{
	use aarch64
	build_kernel
	importer arm
	fails 'kernel.elf.*CPU' --kernel kernel.elf m.o
	exports 0x8000 T function 0x100009000 D variable
	fails 'kernel:2.*address of this CPU' --kernel kernel m.o
}

stripped_kernel()
{
	use arm
	build_kernel
	importer
	"$tools-strip" kernel.elf
	fails 'kernel.elf.*(stripped|no symbol)' --kernel kernel.elf m.o
}

# nm does not show that a function is Thumb, but its ELF file does.
thumb_kernel()
{
	use arm
	assemble -march=armv7-a <<-END
		.globl function, variable
		.thumb_func
	function:
		bx lr
		.data
	variable:
	END
	atf_check "$tools-ld" -e 0 -Ttext 0x8000 -Tdata 0x9000 -o kernel.elf m.o
	importer
	cp kernel.elf kernel
	link
	holds .data 0x8001 0x9000
}

map_format()
{
	use arm
	assemble <<-END
		bl printf
		.skip 24
		.data
		.long 0
		.bss
		.skip 0x100
	END
	exports 0x80000000 T printf
	base=0x8000
	link
	printf '%s\t%s\t%s\t%s\t%s\n' \
	    section 0x8000 0x1c 1 .text \
	    stub 0x801c 0x8 - printf \
	    section 0x9000 0x4 3 .data \
	    section 0x9004 0x100 4 .bss >wanted
	atf_check diff wanted map
}

layout_without_a_kernel()
{
	importer
	link
	atf_check -o file:map kobj link --base $base m.o
	fails '--kernel' --output other m.o
	atf_check test ! -e other
}

repeat()
{
	importer amd64
	link
	atf_check -o file:map -e match:'[0-9]' \
	    kobj link --base $base --kernel kernel --output again --repeat 3 m.o
	atf_check cmp image again
}

wrong_usage()
{
	importer
	for words in '' 'm.o m.o' '--unknown m.o' 'm.o --base' '--base x m.o' \
	    '--base -4096 m.o' '--base 0x10000000000000000 m.o' \
	    '--repeat 0 m.o' '--types z80'; do
		# shellcheck disable=SC2086 # a list of words
		atf_check -s exit:2 -e match:'usage: kobj link' kobj link $words
	done
	atf_check -o match:'usage: kobj link' kobj link --help
}

base_within_a_page()
{
	importer
	base=0x8004
	imports_are_found
	atf_check_equal 0x9000 "$(address_of .text)"
}

bad_base()
{
	importer
	fails 'address|memory' --base 0x100000000 m.o
	assemble <<-END
		.skip 0x1001
	END
	fails 'address|memory' --base 0xfffff000 m.o
	atf_check -o ignore kobj link --base 0xffffe000 m.o
}

cpu_of_another_family()
{
	importer amd64
	for name in armv7 z80; do
		atf_check -s exit:2 -e match:$name kobj link --cpu $name m.o
	done
}

unreadable_module()
{
	fails 'missing: No such file' missing
	fails 'directory' .
}

failure_keeps_the_old_output()
{
	importer
	mkdir out
	echo old >out/image
	exports 0x8000 T function
	fails variable --kernel kernel --output out/image m.o
	atf_check -o inline:'old\n' cat out/image
	atf_check -o inline:'image\n' ls -A out
}

inputs_are_never_overwritten()
{
	importer
	ln -s m.o alias
	cksum m.o kernel >before
	for output in m.o ./m.o alias kernel; do
		atf_check -s not-exit:0 -e match:"$output" \
		    kobj link --kernel kernel --output $output m.o
	done
	atf_check -o file:before cksum m.o kernel
}

unwritable_output()
{
	importer amd64
	atf_check -s exit:1 -o ignore -e match:'missing/image' \
	    kobj link --kernel kernel --output missing/image m.o
	atf_check -s exit:1 -e match:'standard output' \
	    -x 'kobj link --kernel kernel --output image m.o >/dev/full'
	atf_check test ! -e image
}

atf_init_test_cases()
{
	add_everywhere kernel_as_elf kernel_as_nm
	for name in kernel_as_saved_by_hand kernel_from_a_pipe bad_kernel_text \
	    kernel_of_zeros kernel_of_another_cpu stripped_kernel thumb_kernel \
	    map_format layout_without_a_kernel repeat \
	    wrong_usage base_within_a_page bad_base cpu_of_another_family \
	    unreadable_module failure_keeps_the_old_output \
	    inputs_are_never_overwritten unwritable_output; do
		add $name
	done
}
