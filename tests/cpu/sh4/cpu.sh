# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_SH
oracles='ld as'
far_code='.long f@PLT, v@GOT, _GLOBAL_OFFSET_TABLE_'
gcc_helpers='__movmem.*'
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
