# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
elf_machine=EM_ARM native=rel elf_flags=EF_ARM_EABI_VER5 triple=armv7a
oracles='ld lld as'
suites=got
far_code='.arch armv7-a; blne f; .long v(GOT_PREL)'
gcc="$tools-gcc -marm -mcpu=strongarm110"
clang='clang-19 --target=armv4-none-gnueabi'

corpus_compiler()
{
	big="$tools-gcc -mbig-endian"
	case $1 in
	arm-be32) echo "$big -march=armv5te -fno-pic" ;;
	arm-be8) echo "$big -march=armv7-a -marm -fPIC" ;;
	thumb-be8)
		echo "$big -march=armv7-a -mthumb -fno-pic -ffunction-sections"
		;;
	clang-v6m-xo)
		echo clang-19 --target=thumbv6m-linux-gnueabi -mexecute-only \
		    -fno-pic
		;;
	esac
}
