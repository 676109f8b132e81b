# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_68K order=MSB
oracles='ld as'
suites=got
far_code='lea (%pc, _GLOBAL_OFFSET_TABLE_@GOTPC), %a5
	bsr.w f@PLTPC; move.l v@GOT(%a5), %a0'
gcc="$tools-gcc -msoft-float"

corpus_compiler()
{
	case $1 in
	m68k) echo "$tools-gcc -fno-pic" ;;
	m68k-pic) echo "$tools-gcc -fPIC -ffunction-sections" ;;
	m68k-coldfire) echo "$tools-gcc -mcpu=5475 -fpic" ;;
	m68k-pcrel) echo "$tools-gcc -mpcrel -fPIC" ;;
	esac
}

fetch_libraries()
{
	cross_libraries "$1" m68k
}
