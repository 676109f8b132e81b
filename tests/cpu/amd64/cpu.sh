# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_X86_64 class=64 triple=x86_64
oracles='ld lld'
suites=got
far_code='call f; mov v@GOTPCREL(%rip), %rax'
gcc="$tools-gcc -mcmodel=kernel -mno-sse"
clang='clang-19 --target=x86_64-none-elf'

corpus_compiler()
{
	[ "$1" != amd64-pic ] || echo "$tools-gcc -fPIC -ffunction-sections"
}
