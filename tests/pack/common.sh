# shellcheck shell=sh
# For tests of encodings and of kobj pack, which turns m.o into p.o.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/../link/common.sh"

kinds='crel rel-data rela'
clang_cpus='armv7a thumbv7a armebv7a aarch64 aarch64_be x86_64'
inputs=$KOBJ_SOURCE/tests/pack/inputs

pack()
{
	atf_check -o save:sizes -e save:stderr kobj pack --output p.o "$@" m.o
}

# pack_refused PATTERN [OPTION]...
pack_refused()
{
	pattern=$1
	shift
	rm -f p.o
	atf_check -s exit:1 -e match:"$pattern" kobj pack --output p.o "$@" m.o
	atf_check test ! -e p.o
}

# image_of MODULE [OPTION]...: into MODULE.image and MODULE.map.
image_of()
{
	atf_check -o save:"$1.map" kobj link --base $base --kernel kernel \
	    --kernel-isa arm --output "$1.image" "$@"
}

# same_image MODULE MODULE [OPTION]...
same_image()
{
	one=$1 other=$2
	shift 2
	image_of "$one" "$@"
	image_of "$other" "$@"
	atf_check cmp "$one.image" "$other.image"
}

# same_view COMMAND...: a tool sees m.o and p.o alike, and does not complain.
same_view()
{
	atf_check -o save:m.view "$@" m.o
	atf_check -o save:p.view "$@" p.o
	atf_check test -s m.view
	atf_check -o file:m.view sed 's/\<p\.o\>/m.o/' p.view
}

# packs_alike [OPTION]...: to the same image, in a file that LLVM reads.
packs_alike()
{
	pack "$@"
	same_image m.o p.o
	atf_check -o ignore llvm-readelf-19 --all p.o
}

every_kind_packs_alike()
{
	for kind in $kinds; do
		packs_alike --relocs "$kind"
	done
}

# section_field FILE SECTION COLUMN: from 1 for the name.
section_field()
{
	llvm-readelf-19 -SW "$1" | sed -n 's/^ *\[ *[0-9]*\] //p' |
	    awk -v name="$2" -v column="$3" '$1 == name { print $column }'
}

# bytes_of FILE SECTION: in hexadecimal.
bytes_of()
{
	od -An -v -tx1 -j "0x$(section_field "$1" "$2" 4)" \
	    -N "0x$(section_field "$1" "$2" 5)" "$1" | tr -d ' \n'
}

# encoded SECTION rel|rela|crel|crel-explicit: that section's table in p.o.
encoded()
{
	name=.${2%-explicit}$1
	found=$(section_field p.o "$name" 2 | tr '[:upper:]' '[:lower:]')
	if [ "$found" = crel ] &&
	    [ $((0x$(bytes_of p.o "$name" | cut -c 1-2) & 4)) -ne 0 ]; then
		found=crel-explicit
	fi
	atf_check_equal "$2" "$found"
}

# from_yaml <SECTIONS_AND_SYMBOLS: m.o, as no assembler would write it.
from_yaml()
{
	{
		echo '--- !ELF'
		echo "FileHeader: { Class: ELFCLASS$((8 * width)),"
		echo "  Data: ELFDATA2$order, Type: ET_REL, Machine: $elf_machine }"
		cat
	} >m.yaml
	atf_check yaml2obj-19 -o m.o m.yaml
}

# compile TRIPLE [OPTION]...: inputs/sample.c, with a kernel for its imports.
compile()
{
	triple=$1
	shift
	atf_check clang-19 --target="$triple" -O2 -fno-pic -fcommon \
	    -ffunction-sections -fdata-sections -c -o m.o "$@" \
	    "$inputs/sample.c"
	exports 0x40100000 T near_call 0x70000000 T far_call \
	    0x70000100 T other_far_call 0x40200000 D table \
	    0x40300000 T __aeabi_unwind_cpp_pr0 \
	    0x40300100 T __aeabi_unwind_cpp_pr1
}

# add_for_clang FUNCTION...: each is given a triple.
add_for_clang()
{
	for function; do
		for each in $clang_cpus; do
			add "${function}_$each" "$function $each-linux-gnueabi"
		done
	done
}
