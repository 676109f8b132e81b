# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_RISCV triple=riscv32
as_flags='-march=rv32imac -mabi=ilp32'
export LDEMULATION=elf32lriscv
oracles='ld lld as'
far_code='jal f; 1: auipc a0, %got_pcrel_hi(v); lw a0, %pcrel_lo(1b)(a0)'
gcc="$tools-gcc -march=rv32imac -mabi=ilp32"
clang='clang-19 --target=riscv32-none-elf'

# Debian has no C library for it, but its headers serve both widths.
corpus_compiler()
{
	case $1 in
	riscv32) echo "$gcc -fno-pic" ;;
	riscv32-pic) echo "$gcc -fPIC -funwind-tables -falign-functions=16" ;;
	esac
}
