# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_SH
oracles='ld as'
suites='link'
far_code='.long f@PLT, v@GOT, _GLOBAL_OFFSET_TABLE_'
# This gcc has no trap instruction, and calls abort() for one.
gcc_helpers='__movmem.*|abort'
gcc="$tools-gcc -m4-nofpu"

corpus_compiler()
{
	case $1 in
	sh4) echo "$tools-gcc -fno-pic" ;;
	sh4-pic) echo "$tools-gcc -fPIC -ffunction-sections" ;;
	sh4-relax) echo "$tools-gcc -fno-pic -mrelax" ;;
	esac
}

fetch_libraries()
{
	cross_libraries "$1" sh4
}
