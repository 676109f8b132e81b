# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_MIPS order=MSB native=rel
elf_flags='EF_MIPS_ABI_O32, EF_MIPS_ARCH_32R2'
as_flags='-32 -mips32r2 -no-pad-sections'
oracles='ld as'
# shellcheck disable=SC2016 # assembly
far_code='jal f; lw $2, %got(v)($28)'
gcc="$tools-gcc -mno-abicalls -fno-pic"
clang='clang-19 --target=mips-none-elf -mno-abicalls -mno-gpopt'

corpus_compiler()
{
	case $1 in
	mips) echo "$gcc" ;;
	mips-abicalls) echo "$tools-gcc -fno-pic -EL" ;;
	mips-xgot) echo "$tools-gcc -fPIC -mxgot -ffunction-sections" ;;
	mips-r6) echo "$gcc -march=mips32r6 -ffunction-sections" ;;
	esac
}

fetch_libraries()
{
	cross_libraries "$1" mips
}

fetch_kernel_modules()
{
	kernel_modules "$1" mipsel 4kc-malta
}
