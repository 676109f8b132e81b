# shellcheck shell=sh
# What is particular to RISC-V: pairs, sums, padding, labels and its ABIs.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# Only LLVM's assembler knows the types for ULEB128.
use_llvm()
{
	assembler="llvm-mc-19 -triple $cpu -mattr=+c,+relax -filetype=obj"
}

# R_RISCV_PCREL_LO12_I and R_RISCV_PCREL_LO12_S, before and after their AUIPC.
low_halves()
{
	assemble <<-'END'
	sw a1, %pcrel_lo(2f)(a2)
	1: auipc a0, %pcrel_hi(v)
	2: auipc a2, %pcrel_hi(own + 3)
	.skip 5000
	lw a1, %pcrel_lo(1b)(a0)
	sw a1, %pcrel_lo(1b)(a0)
	addi a1, a2, %pcrel_lo(2b)
	.data
	own: .word 0
	END
	# These are the ends of the range, and both sides of a carry.
	for distance in $((-(1 << 31) - 2048)) $(((1 << 31) - 2049)) 2047 2048; do
		address=$((base + 4 + distance))
		[ "$width" -eq 8 ] || address=$((address & 0xffffffff))
		exports $address D v
		judged identical --kernel kernel
	done
	packs_alike
}

# As in ld, a low half may add a little, if the high half need not change.
low_half_with_addend()
{
	echo '1: auipc a0, %pcrel_hi(v); lw a1, %pcrel_lo(1b + 4)(a0)' | assemble
	exports $((base + 2043)) D v
	judged identical --kernel kernel
	packs_alike
	exports $((base + 2044)) D v
	refused 'PCREL_LO12_I against v.*range'
}

low_half_alone()
{
	for label in 'here: nop' '.data; here: auipc a0, %pcrel_hi(here); .text' \
	    '.globl here' 'here: lui a0, %hi(here)'; do
		echo "$label; .reloc ., R_RISCV_PCREL_LO12_I, here; lw a0, 0(t0)" |
		    assemble
		refused 'PCREL_LO12_I against .*: no PCREL_HI20'
	done
}

# R_RISCV_GOT_HI20, with loads on both sides of it.
slots()
{
	assemble <<-'END'
	lw a1, %pcrel_lo(1f)(a0)
	1: auipc a0, %got_pcrel_hi(v)
	.option pic
	la a2, own
	la a3, absent
	lw a1, %pcrel_lo(1b)(a0)
	.weak absent
	.data
	own: .word 0
	END
	judged got
	exports 0x1234 D v
	packs_alike
}

absent_symbols()
{
	[ "$width" -eq 4 ] || base=0x240000000
	assemble <<-'END'
	.weak absent
	call absent
	lla a0, absent
	sw a1, absent + 0x1900, a0
	END
	judged identical
	packs_alike
}

# try_sum FIRST SECOND DATA LOW HIGH [JUDGE_OPTION]: a - b, where only the
# difference fits, is right at both ends and refused past them.
try_sum()
{
	echo ".data; .byte 1; 1: $3; .byte 2
	    .reloc 1b, $1, a; .reloc 1b, $2, b" | assemble
	for value in $(($4)) $(($5)); do
		exports $((0x90000000 + value)) D a 0x90000000 D b
		# shellcheck disable=SC2086 # it may be empty
		judged identical --kernel kernel ${6-}
	done
	packs_alike
	for value in $(($4 - 1)) $(($5 + 1)); do
		exports $((0x90000000 + value)) D a 0x90000000 D b
		refused "data.0x1: $2 against a.*range"
	done
}

sums()
{
	try_sum R_RISCV_SET6 R_RISCV_SUB6 '.byte 0x7f' 0 63
	try_sum R_RISCV_SET8 R_RISCV_SUB8 '.byte 9' -128 255
	try_sum R_RISCV_ADD8 R_RISCV_SUB8 '.byte 9' -137 246
	try_sum R_RISCV_SET16 R_RISCV_SUB16 '.2byte 9' -32768 65535
	try_sum R_RISCV_ADD16 R_RISCV_SUB16 '.2byte -9' -32759 65544
	if [ "$width" -eq 8 ]; then
		try_sum R_RISCV_ADD32 R_RISCV_SUB32 '.4byte 0' -0x80000000 0xffffffff
		try_sum R_RISCV_32 R_RISCV_SUB32 '.4byte 9' -0x80000000 0xffffffff
	fi
	use_llvm
	try_sum R_RISCV_SET_ULEB128 R_RISCV_SUB_ULEB128 '.byte 0' 0 127 --lld
	try_sum R_RISCV_SET_ULEB128 R_RISCV_SUB_ULEB128 '.byte 128, 128, 0' \
	    0 0x1fffff --lld
}

# R_RISCV_SUB64 gives 64 bits on either CPU.
wide_sums()
{
	echo '.data; .8byte a - b, b - a; .4byte a - b' | assemble
	exports 0x70000000 D a 0xe0000000 D b
	judged identical --kernel kernel
	exports 0x10000000 D a 0xe0000000 D b
	[ "$width" -eq 8 ] || refused 'SUB64 against a.*range'
}

# lld follows the ABI, where GNU ld adds the addend of what is subtracted.
addends_of_terms()
{
	echo '.data; 1: .2byte 100; .reloc 1b, R_RISCV_ADD16, a + 7
	    .reloc 1b, R_RISCV_SUB16, b + 3' | assemble
	judged identical --lld
}

# The assembler would sort these.
terms_apart()
{
	yaml2obj-19 -o m.o <<-END
	--- !ELF
	FileHeader: { Class: ELFCLASS$((8 * width)), Data: ELFDATA2LSB,
	  Type: ET_REL, Machine: EM_RISCV }
	Sections:
	- { Name: .data, Type: SHT_PROGBITS, Flags: [ SHF_ALLOC, SHF_WRITE ],
	    Content: "05000700" }
	- { Name: .rela.data, Type: SHT_RELA, Info: .data, Relocations: [
	    { Offset: 2, Symbol: a, Type: R_RISCV_SUB16 },
	    { Offset: 0, Symbol: a, Type: R_RISCV_ADD16 },
	    { Offset: 2, Symbol: b, Type: R_RISCV_ADD16 },
	    { Offset: 0, Symbol: b, Type: R_RISCV_SUB16 } ] }
	Symbols:
	- { Name: a, Binding: STB_GLOBAL }
	- { Name: b, Binding: STB_GLOBAL }
	END
	judged identical
	exports 0x1234 D a 0x1000 D b
	packs_alike
}

senseless_sums()
{
	use_llvm
	for pair in ADD32,ADD32 ADD32,SUB16 32_PCREL,SUB32 NONE,SUB_ULEB128; do
		echo ".data; 1: .4byte 0; .reloc 1b, R_RISCV_${pair%,*}, a
		    .reloc 1b, R_RISCV_${pair#*,}, b" | assemble
		refused 'not one symbol less another'
	done
	echo '.data; 1: .byte 128; .reloc 1b, R_RISCV_SET_ULEB128, a' | assemble
	refused 'outside its section'
}

# R_RISCV_ALIGN, with branches, sizes, pairs and differences across it.
padding()
{
	for option in rvc norvc; do
		assemble <<-END
		.option $option
		.balign 64
		first: beqz a0, last
		1: auipc a0, %pcrel_hi(table)
		.balign 16
		lw a0, %pcrel_lo(1b)(a0)
		.balign 8
		.balign 32
		middle: j first
		.balign 64
		last: call other
		.section .text.other, "ax"
		other: nop
		.balign 16
		j middle
		.data
		table: .dc.a first, middle, last
		.4byte last - middle
		END
		judged identical
		link
		text=$(address_of .text)
		holds .data "$text" $((text + 32)) $((text + 64))
		packs_alike
	done
}

bad_padding()
{
	echo '.2byte 1; .reloc ., R_RISCV_ALIGN, 4; .4byte 19
	    .option norelax; .balign 8' | assemble
	refused 'ALIGN.*too little padding.*-mno-relax'
	echo '.reloc ., R_RISCV_ALIGN, 62; .fill 31, 2, 1' | assemble
	refused 'ALIGN.*less aligned.*-mno-relax'
	echo '.reloc ., R_RISCV_ALIGN, 6; nop' | assemble
	refused 'ALIGN.*outside its section'
}

short_jumps()
{
	echo '.skip 8; .reloc ., R_RISCV_RVC_JUMP, f; .2byte 0xa001' | assemble
	for distance in -2048 2046 -0x556 0x2aa; do
		exports $((base + 8 + distance)) T f
		judged identical --kernel kernel
	done
	for distance in -2050 2048; do
		exports $((base + 8 + distance)) T f
		judged stub --kernel kernel
	done
	exports $((base + 33)) T f
	refused 'RVC_JUMP.*misaligned'
}

shared_stubs()
{
	echo 'jal f; j f; call f; tail f' | assemble
	judged stub --far
	exports '0x7000 << width * 4' T f
	link
	stubs 1
	packs_alike
	echo 'jal f; jal t1, f' | assemble
	refused 'text.0x4: R_RISCV_JAL against f.*range'
}

# A kernel's file, or --cpu, says how it passes floats.
conventions()
{
	bits=$((8 * width))
	[ $bits -eq 32 ] && abi=ilp32 || abi=lp64
	echo '.globl f; f: ret' | assemble
	atf_check "$tools-ld" -m "elf${bits}lriscv" -e f -o kernel m.o
	echo 'call f' | assemble "-march=rv${bits}i"
	link
	echo 'call f' | assemble "-march=rv${bits}g" "-mabi=${abi}d"
	refused 'float ABI.*-mabi'
	link --cpu "${abi}d"
	refused 'float ABI' --cpu "${abi}f"
	echo 'call f' | assemble "-march=rv${bits}i_ztso"
	refused Ztso
	echo 'call f' | assemble
	refused RVE --cpu "${abi}e"
	[ $bits -eq 32 ] || return 0
	echo 'call f' | assemble -march=rv32e -mabi=ilp32e
	refused RVE
}

atf_init_test_cases()
{
	add_on 'riscv32 riscv64' low_halves low_half_with_addend low_half_alone \
	    slots absent_symbols sums wide_sums addends_of_terms terms_apart \
	    senseless_sums padding bad_padding short_jumps shared_stubs \
	    conventions
}
