# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_SPARCV9 class=64 order=MSB as_flags='-64 -Av9m'
oracles='ld as'
far_code='call f; sethi %gdop_hix22(v), %g1; xor %g1, %gdop_lox10(v), %g1'
gcc="$tools-gcc -fno-pic -mno-fpu"

corpus_compiler()
{
	case $1 in
	sparc64-medmid) echo "$tools-gcc -fno-pic -mcmodel=medmid" ;;
	sparc64-medany) echo "$tools-gcc -fno-pic -mcmodel=medany" ;;
	sparc64-small-got) echo "$tools-gcc -fpic -ffunction-sections" ;;
	esac
}

fetch_libraries()
{
	cross_libraries "$1" sparc64
}
