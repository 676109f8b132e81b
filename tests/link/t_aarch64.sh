# shellcheck shell=sh
# AArch64: veneers, landing pads, weak symbols and erratum 843419.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

FAR=0x7000000000

veneer()
{
	echo 'bl f; b f; bl g; bl f + 8' | assemble
	exports $FAR T f $((FAR + 0x100)) T g
	judged stub --kernel kernel
	link
	stubs 3
	stub=$(address_of g)
	printf 'ldr x16, 0x%x\nbr x16\n' $((stub + 8)) | code_is "$stub" 8
}

big_endian_veneer()
{
	echo 'bl f; adrp x0, :got:v; ldr x0, [x0, :got_lo12:v]' | assemble -EB
	judged got+stub --far
}

# The words lie where one step past each end is an aligned function.
offset_through_a_veneer()
{
	assembler='llvm-mc-19 -triple aarch64 -filetype=obj'
	base=0x240000000
	assemble <<-END
		.section .rodata
		.word above@PLT - . + 8
		.byte 0
		.word below@PLT - .
	END
	exports $((base + 0x1000 - 8 + (1 << 31))) T above \
	    $((base + 0x1005 - (1 << 31) - 1)) T below
	judged stub --kernel kernel
	link
	atf_check_equal 0x240001000 "$(address_of .rodata)"
	stubs 2
}

# A function that is only ever called directly need not start with BTI.
# far_local_call FIRST_INSTRUCTION
far_local_call()
{
	assemble <<-END
		bl f
		.section .gap, "ax", %nobits
		.skip 0x8000000
		.section .text.f, "ax"
		.type f, %function
	f:	$1
		ret
	END
	echo .text .gap .text.f | tr ' ' '\n' >order
	link --order order
}

landing_pad()
{
	far_local_call nop
	stubs 2
	pad=$(value_at $(($(address_of f | head -n 1) + 8)))
	printf 'bti c\nb %s\n' "$(address_of .text.f)" | code_is "$pad" 8
	for first in 'bti c' paciasp; do
		far_local_call "$first"
		stubs 1
	done
}

data_beyond_adrp()
{
	echo 'adrp x0, v' | assemble
	exports $((base + (5 << 30))) D v
	refused 'ADR_PREL_PG_HI21.*v.*range'
}

absent_weak()
{
	assemble <<-END
		.weak f
		bl f; b f; b.ne f; tbz x0, #1, f; adr x0, f; adrp x0, f
		.data
		.quad f, f - .
	END
	link
	stubs 0
	holds .data 0 0
	code_is $base 24 <<-END
		bl 0x40000004
		b 0x40000008
		b.ne 0x4000000c
		tbz w0, #1, 0x40000010
		adr x0, 0x40000010
		adrp x0, 0x40000000
	END
}

adrp_across_a_page_end()
{
	assemble <<-END
		.org 0xff4
		adrp x1, v; adrp x2, v; adrp x3, v; adrp x4, v
	END
}

erratum_near()
{
	adrp_across_a_page_end
	exports $((base - 0x1234)) D v
	link --cpu cortex-a53
	stubs 0
	printf '%s, 0x3fffe000\n' 'adrp x1' 'adr x2' 'adr x3' 'adrp x4' |
	    code_is $((base + 0xff4)) 16
}

erratum_far()
{
	adrp_across_a_page_end
	exports 0x20001234 D v
	link --cpu cortex-a53
	stubs 2
	# shellcheck disable=SC2046 # two addresses
	set -- $(address_of v)
	printf '%s\n' 'adrp x1, 0x20001000' "b $1" "b $2" \
	    'adrp x4, 0x20001000' | code_is $((base + 0xff4)) 16
	printf '%s\n' 'adrp x2, 0x20001000' 'b 0x40000ffc' | code_is "$1" 8
	printf '%s\n' 'adrp x3, 0x20001000' 'b 0x40001000' | code_is "$2" 8
	judged erratum --a53 --kernel kernel
}

erratum_only_on_that_cpu()
{
	adrp_across_a_page_end
	judged identical
}

atf_init_test_cases()
{
	add_on aarch64 veneer big_endian_veneer offset_through_a_veneer \
	    landing_pad data_beyond_adrp absent_weak erratum_near erratum_far \
	    erratum_only_on_that_cpu
}
