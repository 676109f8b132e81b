# shellcheck shell=sh disable=SC2034,SC2154,SC2016 # see ../common.sh
elf_machine=0x9026 class=64
oracles='ld as'
far_code='bsr $26, f; ldq $1, v($29) !literal'
gcc="$tools-gcc -mno-fp-regs"

corpus_compiler()
{
	case $1 in
	alpha-pic) echo "$tools-gcc -fPIC -ffunction-sections" ;;
	alpha-small) echo "$tools-gcc -msmall-data -msmall-text" ;;
	alpha-macros) echo "$tools-gcc -mno-explicit-relocs" ;;
	esac
}

fetch_libraries()
{
	cross_libraries "$1" alpha libc6.1
}
