# shellcheck shell=sh
# What kobj link learns of a kernel from its ELF file, and --sizes.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# described [INITIALISER]...: ./kernel is an x86-64 file with that description.
described()
{
	use amd64
	cat >kernel.c <<-EOF
	#include <kobj/description.h>
	char unlisted[8], listed[8];
	const struct kld_export_entry table[] = {
		{ "listed", (kld_addr_t)listed, 0 },
		{ "_alias", (kld_addr_t)listed, 0 } };
	const char *const extra[] = { ".extra", 0 };
	KLD_DESCRIBE($*);
	EOF
	atf_check "$tools-gcc" -I"$KOBJ_SOURCE/sys/include" -fno-pic -static \
	    -nostdlib -Wl,-e,0 -o kernel kernel.c
}

layout_as_described()
{
	described .page_size = 64, .flags = KLD_SPLIT_INIT, .base = 0x5000, \
	    .extra_sections = extra
	assemble <<-'END'
		ret
		.section .init.text, "ax"
		ret
		.section .extra, ""
		.byte 1
	END
	atf_check -o save:map kobj link --kernel kernel m.o
	atf_check_equal '0x5000 0x5040 0x5080' \
	    "$(address_of .text) $(address_of .init.text) $(address_of .extra)"
}

verdict_as_described()
{
	described .exports = table, .exports_end = table + 2, \
	    '.weak_prefix = "_", .limits.memory_size = 0x2000'
	echo '.globl _alias, unlisted; _alias: unlisted: .quad listed' | assemble
	link
	echo '.quad _alias' | assemble
	link
	holds .text "0x$(nm kernel | sed -n 's/ B listed$//p')"
	echo '.quad unlisted' | assemble
	refused 'unlisted: undefined'
	echo '.globl listed; listed: ret' | assemble
	refused 'duplicate symbol listed'
	echo '.bss; .skip 0x2001' | assemble
	refused 'past the limit of 8192'
}

unreadable_description()
{
	for members in .page_size=3 .version=2 '.weak_prefix=(char*)8' \
	    '.exports=table, .exports_end=table+1000' \
	    '.extra_sections=(void*)listed'; do
		described "$members"
		echo ret | assemble
		atf_check -s exit:1 -e match:'kernel: its kld_description cannot' \
		    kobj link --kernel kernel m.o
	done
}

# arm_kernel AS_OPTIONS LD_OPTION...
arm_kernel()
{
	use arm
	# shellcheck disable=SC2086 # a list of words
	echo '.globl f; .type f, %function; f: bx lr' | assemble $1
	shift
	atf_check "$tools-ld" -e f -z noexecstack "$@" -o kernel m.o
}

kernel_of_another_kind()
{
	arm_kernel -EB -EB
	echo 'bl f' | assemble
	atf_check -s exit:1 -e match:'kernel is big-endian, and the module little' \
	    kobj link --kernel kernel m.o
	mv kernel arm-kernel
	use aarch64
	echo ret | assemble -EB
	atf_check "$tools-ld" -EB -e 0 -o kernel m.o
	echo ret | assemble
	atf_check -s exit:1 -e match:'kernel is big-endian, and the module little' \
	    kobj link --kernel kernel m.o
	atf_check -s exit:1 -e match:'CPU armeb, and the module for aarch64' \
	    kobj link --kernel arm-kernel m.o
}

# ARMv6 runs both, so only the kernel's own flag can tell.
be32_and_be8()
{
	for be8 in '' --be8; do
		arm_kernel '-EB -march=armv6' -EB $be8
		echo 'mov r0, #1' | assemble -EB -march=armv6
		atf_check "$tools-ld" -EB $be8 -e 0 -o linked m.o
		atf_check "$tools-objcopy" -O binary linked wanted
		for model in '' '--cpu armv6'; do
			# shellcheck disable=SC2086 # a list of words
			link $model
			atf_check cmp wanted image
		done
	done
}

sizes_of_segments()
{
	use amd64
	assemble <<-'END'
		.balign 32
		.skip 100
		.bss
		.balign 64
		.skip 7
	END
	atf_check -o save:sizes kobj link --sizes m.o
	printf '%s\t%s\taligned to %s\n' text 100 32 rodata 0 8 data 7 64 >wanted
	atf_check -o file:wanted head -n 3 sizes
	atf_check -s exit:2 -e match:--sizes kobj link --sizes --output x m.o
}

# With no kernel, even an import that must be near has a place.
sizes_without_a_kernel()
{
	use amd64
	for code in 'call puts' 'movw errno, %ax; .word small'; do
		echo "$code" | assemble
		atf_check -o match:'^peak	[1-9].*full 64-bit' kobj link --sizes m.o
	done
}

atf_init_test_cases()
{
	add layout_as_described
	add verdict_as_described
	add unreadable_description
	add kernel_of_another_kind
	add be32_and_be8
	add sizes_of_segments
	add sizes_without_a_kernel
}
