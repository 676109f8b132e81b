# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_MIPS class=64 order=MSB elf_flags=EF_MIPS_ARCH_64R2
as_flags='-64 -mips64r2 -no-pad-sections'
export LDEMULATION=elf64btsmip
oracles='ld as'
# shellcheck disable=SC2016 # assembly
far_code='jal f; ld $2, %got_disp(v)($28)'
gcc="$tools-gcc -mabi=64 -mno-abicalls -fno-pic"
clang='clang-19 --target=mips64-none-elf -mno-abicalls -mno-gpopt'

corpus_compiler()
{
	case $1 in
	mips64) echo "$gcc" ;;
	mips64-xgot) echo "$tools-gcc -mabi=64 -fPIC -mxgot" ;;
	mips64el-pic) echo "$tools-gcc -mabi=64 -fPIC -EL" ;;
	esac
}

fetch_libraries()
{
	cross_libraries "$1" mips64
}

fetch_kernel_modules()
{
	kernel_modules "$1" mips64el 5kc-malta
}
