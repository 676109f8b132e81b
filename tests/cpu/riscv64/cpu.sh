# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_RISCV class=64 triple=riscv64
as_flags='-march=rv64imac -mabi=lp64'
oracles='ld lld'
far_code='call f; 1: auipc a0, %got_pcrel_hi(v); ld a0, %pcrel_lo(1b)(a0)'
gcc="$tools-gcc -march=rv64imac -mabi=lp64 -mcmodel=medany"
clang='clang-19 --target=riscv64-none-elf -mcmodel=medany'

corpus_compiler()
{
	case $1 in
	riscv64) echo "$tools-gcc -fno-pic -mcmodel=medany" ;;
	clang-riscv64)
		echo clang-19 --target=riscv64-linux-gnu -fPIC -funwind-tables
		;;
	esac
}

fetch_libraries()
{
	cross_libraries "$1" riscv64
}

# Debian 12 has no kernel for this CPU.
fetch_kernel_modules()
{
	kernel_modules "$1" riscv64 riscv64 trixie
}
