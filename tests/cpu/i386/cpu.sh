# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_386 native=rel
oracles='ld lld as'
# shellcheck disable=SC2016 # assembly
far_code='call f; addl $_GLOBAL_OFFSET_TABLE_, %ebx; mov v@GOT(%ebx), %eax'
gcc="$tools-gcc -mno-sse"
clang='clang-19 --target=i386-none-elf'

corpus_compiler()
{
	case $1 in
	i386) echo "$tools-gcc -fno-pic" ;;
	i386-pic) echo "$tools-gcc -fPIC -ffunction-sections" ;;
	i386-no-plt) echo "$tools-gcc -fno-pic -fno-plt" ;;
	esac
}

fetch_libraries()
{
	cross_libraries "$1" i386
}

fetch_kernel_modules()
{
	kernel_modules "$1" i386 686
}
