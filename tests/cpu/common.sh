# shellcheck shell=sh disable=SC2034 # the tests use these variables
# What the tests know of each CPU. tests/cpu/TARGET/cpu.sh sets these:
#
#	elf_machine	its name for yaml2obj, or its number
#	class		32 or 64
#	order		its usual byte order, LSB or MSB
#	native		the relocations that its assembler writes: rel or rela
#	elf_flags	yaml2obj's names for e_flags, if any must be set
#	triple		llvm-mc's name for it; if empty, GNU as assembles the rows
#	as_flags	what GNU as needs to choose it
#	LDEMULATION	exported, if GNU ld must be told to choose it
#	oracles		which of ld, lld and as give the bytes of types.txt
#	gcc, clang	the command that compiles a kernel; clang may be empty
#	gcc_helpers	a pattern for what that gcc calls in libgcc, even in a kernel
#	far_code	assembly that calls f and, given a GOT, reads v's slot
#	suites		got, if an addend can take its GOT types to their limits
#
# It may also define these functions:
#
#	corpus_compiler NAME	print the command for the set built/NAME
#	fetch_libraries DIRECTORY	fill the corpus TARGET-libraries
#	fetch_kernel_modules DIRECTORY	fill the corpus TARGET-modules

cpu_folders=${KOBJ_SOURCE:?}/tests/cpu
CPUS=$(cd "$cpu_folders" && for file in */cpu.sh; do echo "${file%/*}"; done)

# describe_cpu TARGET. It also sets $tools, the prefix of GNU's programs.
describe_cpu()
{
	elf_machine='' class=32 order=LSB native=rela elf_flags='' triple=''
	as_flags='' oracles=ld gcc='' clang='' far_code='' suites='' gcc_helpers=''
	unset LDEMULATION
	tools=$(sed -n "s/^toolchain\\.$1 = //p" "$KOBJ_SOURCE"/arch/*/cpu.mk)
	handler=$(cd "$KOBJ_SOURCE" && grep -l "^toolchain\\.$1 " arch/*/cpu.mk)
	defines=$(sed -n "s/^defines\\.$1 = //p" "$KOBJ_SOURCE/$handler")
	handler=${handler%/*}
	# shellcheck source=/dev/null
	. "$cpu_folders/$1/cpu.sh"
}

# cpus_with VARIABLE WORD: those whose variable holds the word.
cpus_with()
{
	(cd "$cpu_folders" && grep -lE "^$1=(.*[' ])?$2([' ]|\$)" -- */cpu.sh) |
	    sed 's,/.*,,'
}
