# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_AARCH64 class=64 triple=aarch64
oracles='ld lld as'
suites=got
far_code='bl f; adrp x0, :got:v; ldr x0, [x0, :got_lo12:v]'
gcc="$tools-gcc -mgeneral-regs-only"
clang='clang-19 --target=aarch64-none-elf'

corpus_compiler()
{
	case $1 in
	aarch64-be) echo "$tools-gcc -mbig-endian -fPIC" ;;
	clang-aarch64-large)
		echo clang-19 --target=aarch64-linux-gnu -mcmodel=large -fno-pic
		;;
	esac
}
