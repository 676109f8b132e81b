# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=0x0f order=MSB
oracles='ld as'
far_code=' bl f, %rp ! addil LT%v, %r19 ! ldw RT%v(%r1), %r1'
gcc="$tools-gcc"
gcc_helpers='[$][$][a-zA-Z]+'

corpus_compiler()
{
	case $1 in
	hppa) echo "$gcc -fno-pic" ;;
	hppa-pic) echo "$gcc -fPIC -ffunction-sections" ;;
	hppa-long) echo "$gcc -fno-pic -mlong-calls" ;;
	hppa-2.0) echo "$gcc -fno-pic -march=2.0" ;;
	esac
}

fetch_libraries()
{
	cross_libraries "$1" hppa
}
