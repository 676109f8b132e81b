# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_PPC order=MSB as_flags=-mppc
oracles='ld lld as'
suites=got
far_code='bl f; lwz 3, v@got(30)
	.short (_GLOBAL_OFFSET_TABLE_ - .)@ha, (_GLOBAL_OFFSET_TABLE_ - .)@l'
gcc="$tools-gcc -msoft-float"
gcc_helpers='_restgpr_[0-9]+_x'
clang='clang-19 --target=powerpc-none-elf'

corpus_compiler()
{
	case $1 in
	powerpc) echo "$tools-gcc -fno-pic" ;;
	powerpc-pic) echo "$tools-gcc -fpic -ffunction-sections" ;;
	powerpc-got2) echo "$tools-gcc -fPIC" ;;
	clang-powerpc) echo clang-19 --target=powerpc-linux-gnu -fPIC ;;
	esac
}

fetch_libraries()
{
	cross_libraries "$1" powerpc
}
