# shellcheck shell=sh disable=SC2034,SC2154 # ../common.sh lists the variables
# Its rows are only data, which any little-endian assembler can write.
elf_machine=EM_VAX triple=x86_64
oracles='ld as'
far_code="calls \$0, f"
gcc="$tools-gcc -U__NetBSD__"

# There are no headers for VAX, and ARM's describe the same sizes.
corpus_compiler()
{
	vax="$gcc -D__ARM_EABI__ -idirafter /usr/arm-linux-gnueabi/include"
	vax="$vax -D_Float32=float -D_Float64=double -D_Float32x=double"
	case $1 in
	vax) echo "$vax -fno-pic" ;;
	vax-pic) echo "$vax" ;;
	esac
}
