# shellcheck shell=sh
# Every build of the loader makes the same image, or says that it cannot.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/../link/common.sh"

# drive BUILD MUTATIONS FILE...: into a file that has the build's name.
drive()
{
	build=$1
	shift
	case $build in
	arm-*) emulator='qemu-i386' ;;
	*) emulator= ;;
	esac
	atf_check -o save:"$build" timeout 250 $emulator \
	    "$(atf_get_srcdir)/$build" "$@"
}

# inputs TRIPLE: plain-N.o and prelinked-N.o, for some ways of compiling.
inputs()
{
	number=0
	for flags in -O0 -Os '-O2 -fcommon -funwind-tables' \
	    '-O2 -ffunction-sections -fdata-sections'; do
		number=$((number + 1))
		# shellcheck disable=SC2086 # a list of words
		atf_check clang-19 --target="$1" -fno-pic $flags -c \
		    -o plain-$number.o "$KOBJ_SOURCE/tests/builds/input.c"
		atf_check -o ignore kobj pack --prelink \
		    --output prelinked-$number.o plain-$number.o
	done
}

all_loaded()
{
	atf_check test -s "$1"
	atf_check -s exit:1 grep -v -E ': [0-9a-f]{8}$' "$1"
}

# With damage too: the two must agree on how many copies load.
optimisation()
{
	inputs "$2"
	atf_check -o ignore -e ignore kobj pack --output crel.o plain-4.o
	drive "$1-O2" 0 ./*.o
	all_loaded "$1-O2"
	drive "$1-O2" 200 ./*.o
	drive "$1-Os" 200 ./*.o
	atf_check diff "$1-O2" "$1-Os"
}

# same_as_full BUILD FILE...
same_as_full()
{
	small=$1
	shift
	drive arm-O2 0 "$@"
	drive "$small" 0 "$@"
	all_loaded "$small"
	atf_check diff arm-O2 "$small"
}

# refuses BUILD FILE CODE
refuses()
{
	drive "$1" 0 "$2"
	atf_check -o inline:'2\n' grep -c "^$2: E$3 " "$1"
}

small()
{
	inputs thumbv7m-none-eabi
	same_as_full arm-small ./*.o
	atf_check -o ignore -e ignore kobj pack --output crel.o plain-4.o
	refuses arm-small crel.o 24
	atf_check clang-19 --target=thumbv7m-none-eabi -fPIC -c -o pic.o \
	    "$KOBJ_SOURCE/tests/builds/input.c"
	refuses arm-small pic.o 32
}

tiny()
{
	inputs thumbv7m-none-eabi
	same_as_full arm-tiny prelinked-*.o
	refuses arm-tiny plain-1.o 24
}

# The branch at 0 reaches the stub that the other has made, but not all its pool.
stub_barely_in_reach()
{
	yaml2obj-19 -o m.o <<-END
	--- !ELF
	FileHeader: { Class: ELFCLASS32, Data: ELFDATA2LSB, Type: ET_REL,
	    Machine: EM_ARM, Flags: [ EF_ARM_EABI_VER5 ] }
	Sections:
	- { Name: .text, Type: SHT_PROGBITS, Flags: [ SHF_ALLOC, SHF_EXECINSTR ],
	    Size: 0xfffe8 }
	- { Name: .rela.text, Type: SHT_RELA, Info: .text, Relocations: [
	    { Offset: 0xfffe4, Symbol: far, Type: R_ARM_THM_JUMP19, Addend: -4 },
	    { Offset: 0, Symbol: far, Type: R_ARM_THM_JUMP19, Addend: -4 } ] }
	Symbols:
	- { Name: far, Binding: STB_GLOBAL }
	END
	same_as_full arm-relayout m.o
}

# fuzzed BUILD FILE...
fuzzed()
{
	inputs thumbv7m-none-eabi
	build=$1
	shift
	drive "$build" "${MUTATIONS:-2000}" "$@"
	atf_check -o match:': [1-9][0-9]* damaged copies loaded' cat "$build"
}

atf_init_test_cases()
{
	add optimisation_arm optimisation arm thumbv7m-none-eabi
	add optimisation_aarch64 optimisation aarch64 aarch64-none-elf
	add optimisation_amd64 optimisation amd64 x86_64-none-elf
	add small
	add tiny
	add stub_barely_in_reach
	add small_fuzzed fuzzed arm-small plain-3.o plain-4.o prelinked-3.o
	add tiny_fuzzed fuzzed arm-tiny prelinked-3.o prelinked-4.o
}
