# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_SPARC order=MSB as_flags='-32 -Av8plusm'
export LDEMULATION=elf32_sparc
oracles='ld as'
far_code='call f; sethi %gdop_hix22(v), %g1; xor %g1, %gdop_lox10(v), %g1'
gcc="$tools-gcc -m32 -mcpu=v8 -fno-pic -mno-fpu"

corpus_compiler()
{
	case $1 in
	sparc-v7) echo "$tools-gcc -m32 -mcpu=v7 -fno-pic" ;;
	sparc-small-got) echo "$tools-gcc -m32 -fpic -ffunction-sections" ;;
	esac
}

fetch_libraries()
{
	enter_apt "$1/apt" amd64
	unpack libc6-dev-sparc-sparc64-cross
	unpack lib32stdc++-12-dev-sparc64-cross
	members root/usr/*/lib32/libc.a "$1/glibc"
	members root/usr/lib/gcc-cross/*/12/32/libstdc++.a "$1/libstdc++"
	rm -rf "$1/apt"
}
