# shellcheck shell=sh
# ARM: stubs for each architecture, interworking, BE8 and CREL.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

FAR=0x80000000

# stub_for CPU STATE DESTINATION SIZE: link a call to a far function.
stub_for()
{
	assemble -march=armv4t <<-END
		.$2
		bl far
	END
	exports "$3" T far
	link --cpu "$1"
	stub=$(address_of far)
	atf_check grep -q "^stub	$stub	$(printf 0x%x "$4")	" map
	atf_check_equal $((stub % 4)) 0
	atf_check_equal $(($(value_at $((stub + $4 - 4))))) $(($3))
}

thumb_is()
{
	code_is "$@" -M force-thumb
}

arm_stub_loads_pc()
{
	for pair in armv4:0 armv4t:0 armv5:0 armv5:1 armv7:0 armv7:1; do
		stub_for "${pair%:*}" arm $((FAR + ${pair#*:})) 8
		echo 'ldr pc, [pc, #-4]' | code_is "$stub" 4
	done
}

# On ARMv4T a load of pc stays in ARM.
arm_stub_to_thumb_on_v4t()
{
	stub_for armv4t arm $((FAR + 1)) 12
	printf '%s\n' 'ldr ip, [pc]' 'bx ip' | code_is "$stub" 8
}

thumb_stub_before_thumb2()
{
	for pair in armv4t:0 armv5:0 armv5:1; do
		stub_for "${pair%:*}" thumb $((FAR + ${pair#*:})) 12
		printf '%s\n' 'bx pc' nop | thumb_is "$stub" 4
		echo 'ldr pc, [pc, #-4]' | code_is $((stub + 4)) 4
	done
	stub_for armv4t thumb $((FAR + 1)) 16
	printf '%s\n' 'bx pc' nop | thumb_is "$stub" 4
	printf '%s\n' 'ldr ip, [pc]' 'bx ip' | code_is $((stub + 4)) 8
}

thumb2_stub()
{
	for pair in armv7:0 armv7:1 armv7m:1; do
		stub_for "${pair%:*}" thumb $((FAR + ${pair#*:})) 8
		echo 'ldr.w pc, [pc]' | thumb_is "$stub" 4
	done
}

v6m_stub()
{
	stub_for armv6m thumb $((FAR + 1)) 12
	thumb_is "$stub" 8 <<-END
		push {r0, r1}
		ldr r0, [pc, #4]
		str r0, [sp, #4]
		pop {r0, pc}
	END
}

# Without --cpu, the object's attributes choose the same stubs.
architecture_from_attributes()
{
	exports $((FAR + 1)) T far
	for pair in armv4t:armv4t armv5te:armv5 armv6-m:armv6m armv7-a:armv7 \
	    armv7-m:armv7m armv7e-m:armv7em armv8-m.base:armv8m.base \
	    armv8-a:armv8; do
		echo '.thumb; bl far' | assemble -march="${pair%:*}"
		link --cpu "${pair#*:}"
		mv image wanted
		link
		atf_check cmp wanted image
	done
}

instruction_set_that_the_cpu_lacks()
{
	exports $((base - 15)) T thumb $((base - 32)) T arm
	echo 'bl thumb' | assemble
	refused 'thumb.*instruction set' --cpu armv4
	echo '.thumb; bl arm' | assemble
	refused 'instruction set' --cpu armv4
	echo 'bl arm' | assemble
	refused 'instruction set' --cpu armv7m
	echo '.thumb; .type f, %function; f: nop' | assemble
	refused 'symbol f.*instruction set' --cpu armv4
	echo '.type f, %function; f: nop' | assemble
	refused 'symbol f.*instruction set' --cpu armv7m
}

# The text ends on an odd halfword, and the stubs differ in size.
one_stub_per_destination_and_state()
{
	assemble -march=armv4t <<-END
		bl a; blne a; b a; bl b; bl a + 8
		.section .text.thumb, "ax"
		.thumb
		bl a; bl b; bl a; bl b
		.section .text.odd, "ax"
		nop
	END
	exports $FAR T a $((FAR + 0x101)) T b
	judged stub --kernel "$PWD/kernel"
	link
	stubs 5
}

# Every branch, from each set to each, near and far.
interworking()
{
	assemble -march=armv7-a <<-END
		bl f; blx f; b f; blne f; bne f
		.thumb
		nop
		bl f; blx f; b.w f; bne.w f
		nop
		bl f; blx f; b.w f; bne.w f
	END
	for address in $((base - 64)) $((base - 63)) $((base - 61)) $FAR \
	    $((FAR + 1)); do
		exports "$address" T f
		judged stub --kernel kernel
	done
}

calls_switch_without_a_stub()
{
	assemble -march=armv5t <<-END
		bl thumb; blx arm; bl odd_thumb
		.thumb
		bl arm; blx thumb; nop; bl arm
	END
	exports $((base - 64)) T arm $((base - 31)) T thumb \
	    $((base - 13)) T odd_thumb
	link
	stubs 0
	printf '%s\n' 'blx 0x3fffffe0' 'bl 0x3fffffc0' 'blx 0x3ffffff2' |
	    code_is $base 12
	printf '%s\n' 'blx 0x3fffffc0' 'bl 0x3fffffe0' nop 'blx 0x3fffffc0' |
	    thumb_is $((base + 12)) 14
}

thumb_call_reaches_4_mib_before_v6()
{
	echo '.thumb; bl f' | assemble -march=armv4t
	for case in -0x400000:0 -0x400002:1 0x3ffffe:0 0x400000:1; do
		exports $((base + 5 + ${case%:*})) T f
		link
		stubs "${case#*:}"
	done
}

branch_to_a_label_keeps_its_set()
{
	assemble -march=armv7-a <<-END
		.thumb
		bl label; b.w label; bne.w label; b.n global; beq.n global
		.section .text.other, "ax"
		.globl global
		nop
	label:	nop
	global:	nop
	END
	judged identical --lld
	link
	printf '%s 0x40000012\n' bl b.w bne.w | thumb_is $base 12
}

call_to_misaligned_arm_code()
{
	echo '.thumb; bl f' | assemble -march=armv7-a
	for address in $((base - 14)) $((FAR + 2)); do
		exports "$address" T f
		refused 'THM_CALL.*f.*misaligned'
	done
}

# A stub may change ip, which code within one function does not expect.
no_stub_within_a_section()
{
	assemble -march=armv7-a <<-END
		.thumb
		.reloc ., R_ARM_THM_JUMP19, label
		bne.w .
		.skip 0x100004
	label:	nop
	END
	refused 'THM_JUMP19.*range'
}

short_jump_cannot_switch()
{
	echo '.thumb; .reloc ., R_ARM_THM_JUMP11, f; b.n .' | assemble
	exports $((base - 16)) T f
	refused 'THM_JUMP11.*f.*instruction set'
}

# Types with T in their formula keep bit 0 of a Thumb function; others drop it.
thumb_bit()
{
	assemble -march=armv7-a <<-END
		.section .text.f, "ax"
		.globl f
		.thumb_func
	f:	bx lr
		.text
		movw r0, #:lower16:f; movt r0, #:upper16:f
		movw r0, #:lower16:f - .; movt r0, #:upper16:f - .
		.arm
		movw r0, #:lower16:f + 2; movt r0, #:upper16:f + 2
		.data
		.long f, f + 2, f - ., f(TARGET1), f(TARGET2), f(GOT_PREL)
		.reloc ., R_ARM_PREL31, f; .long 0
		.reloc ., R_ARM_ABS32_NOI, f; .long 0
		.reloc ., R_ARM_REL32_NOI, f; .long 0
	END
	judged got
}

absent_weak()
{
	assemble -march=armv7-a <<-END
		.weak f
		bl f; blne f; b f; blx f
		.thumb
		bl f; b.w f; bne.w f; blx f
		.data
		.long f, f - .
	END
	link
	stubs 0
	holds .data 0 0
	printf '%s 0x400000%s\n' bl 04 blne 08 b 0c bl 10 | code_is $base 16
	printf '%s 0x400000%s\n' bl 14 b.w 18 bne.w 1c bl 20 |
	    thumb_is $((base + 16)) 16
}

v4bx()
{
	echo 'bx lr; bxne r3' | assemble -march=armv4t --fix-v4bx
	link --cpu armv4
	printf '%s\n' 'mov pc, lr' 'movne pc, r3' | code_is $base 8
	link
	printf '%s\n' 'bx lr' 'bxne r3' | code_is $base 8
}

old_abi()
{
	echo 'bl f; bne f; b f + 8' | assemble -meabi=gnu
	atf_check -o match:R_ARM_PC24 "$tools-readelf" -r m.o
	judged identical
	judged stub --far
}

# B<cond>.W reaches 1 MiB, which is not as far as the end of this text.
stubs_within_reach_of_a_large_text()
{
	assemble -march=armv7-a <<-END
		.thumb
		bne.w f
		.section .text.large, "ax"
		bne.w f
		.skip 0x280000
		bne.w f
		.section .text.last, "ax"
		.skip 0x180000
		bne.w f
	END
	judged stub --far
}

many_calls_to_many_imports()
{
	awk 'BEGIN { for (i = 0; i < 250000; i++) print "bl f" i % 5000 }' |
	    assemble
	judged stub --far
	mv kernel.map kernel
	link
	stubs 5000
}

unwinding_index_follows_the_text()
{
	for name in f g; do
		echo ".section .text.$name, \"ax\""
		echo ".fnstart; $name: bx lr; .cantunwind; .fnend"
	done | assemble
	printf '%s\n' g f >order
	link --order order
	in_order .text.g .text.f .ARM.exidx.text.g .ARM.exidx.text.f
}

mixed_big_endian_code()
{
	assemble -EB "$@" <<-END
		bl f
		ldr r0, =v
		.ltorg
		.thumb
		adds r0, #1
		bl f
		.short 0x1234
		.section .text.other, "ax"
		.byte 1, 2, 3, 4
		.arm
		b f
		.data
		.long f
	END
}

be32()
{
	mixed_big_endian_code -march=armv5t
	judged stub --far
}

be8()
{
	mixed_big_endian_code -march=armv7-a
	judged stub --far --be8
	judged stub --be8
}

# ld -r --be8 has already reversed the code.
be8_already()
{
	mixed_big_endian_code -march=armv7-a
	exports $((base - 16)) T f 0x1234 D v
	mv m.o plain.o
	atf_check "$tools-ld" -r -EB -o m.o plain.o
	link
	mv image wanted
	atf_check "$tools-ld" -r -EB --be8 -o m.o plain.o
	link
	atf_check cmp wanted image
}

# LLVM's CREL leaves the bias of a branch in the instruction, not the addend.
crel_from_llvm()
{
	assembler='llvm-mc-19 -triple armv7a -filetype=obj'
	cat >source <<-END
		bl f; b f; blne f + 8; movw r0, #:lower16:f + 4
		.thumb
		bl f; b.w f + 4; bne.w f; blx f
		.data
		.long f + 4, f - 8 - .
	END
	for address in $((base - 64)) $FAR; do
		exports "$address" T f
		assemble <source
		link
		mv image wanted
		assemble --crel <source
		link
		atf_check cmp wanted image
	done
}

# pure_stub_is CPU STATE [OBJDUMP_OPTION]... <INSTRUCTIONS: plain and prelinked.
pure_stub_is()
{
	model=$1 state=$2
	shift 2
	cat >instructions
	assemble -march=armv4t <<-END
		.section .text.pure, "0x20000006", %progbits
		.$state
		bl far
	END
	exports 0x89abcdef T far
	[ "$model" != armv4 ] || exports 0x89abcdec T far
	for form in plain prelinked; do
		[ $form = plain ] ||
		    atf_check -o ignore kobj pack --prelink --output m.o m.o
		link --cpu "$model"
		code_is "$(address_of far)" "$(awk '$1 == "stub" { print $3 }' map)" \
		    "$@" <instructions
	done
}

execute_only_stubs()
{
	printf '%s\n' 'movw ip, #52719' 'movt ip, #35243' 'bx ip' >moves
	pure_stub_is armv7 arm <moves
	echo nop >>moves
	pure_stub_is armv7m thumb -M force-thumb <moves
	pure_stub_is armv8m.base thumb -M force-thumb <moves
	printf '%s\n' 'push {r0, r1}' 'movs r0, #137' 'lsls r0, r0, #8' \
	    'adds r0, #171' 'lsls r0, r0, #8' 'adds r0, #205' 'lsls r0, r0, #8' \
	    'adds r0, #239' 'str r0, [sp, #4]' 'pop {r0, pc}' |
	    pure_stub_is armv6m thumb -M force-thumb
	printf 'orr ip, ip, #%s\n' 52480 11206656 -1996488704 >bytes
	{ echo 'mov ip, #239' && cat bytes && echo 'bx ip'; } |
	    pure_stub_is armv4t arm
	{ echo 'mov ip, #236' && cat bytes && echo 'mov pc, ip'; } |
	    pure_stub_is armv4 arm
}

atf_init_test_cases()
{
	add_on arm execute_only_stubs
	add_on arm arm_stub_loads_pc arm_stub_to_thumb_on_v4t \
	    thumb_stub_before_thumb2 thumb2_stub v6m_stub \
	    architecture_from_attributes instruction_set_that_the_cpu_lacks \
	    one_stub_per_destination_and_state interworking \
	    calls_switch_without_a_stub thumb_call_reaches_4_mib_before_v6 \
	    branch_to_a_label_keeps_its_set short_jump_cannot_switch thumb_bit \
	    absent_weak v4bx old_abi stubs_within_reach_of_a_large_text \
	    many_calls_to_many_imports unwinding_index_follows_the_text be32 \
	    call_to_misaligned_arm_code no_stub_within_a_section \
	    be8 be8_already crel_from_llvm
}
