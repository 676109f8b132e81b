# What only PowerPC has.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# R_PPC_GOT16_HI and R_PPC_GOT16_HA, on both sides of where HA rounds up.
high_halves_of_offsets()
{
	exports 0x1234 D v
	for offset in 0x7fff 0x8000 -0x8001 0x7fff8000; do
		printf ".short v@got@%s + $offset\n" h ha
	done | assemble
	link
	holds .text 0x00000000 0x00000001 0xffffffff 0x7fff8000
}

# -fpic addresses its slots by R_PPC_GOT16.
most_slots()
{
	seq 8193 | sed 's/.*/&0 D s&/' >kernel
	seq 8192 | sed 's/.*/lwz 3, s&@got(30)/' | assemble
	link
	atf_check_equal 0x807e7ffc "$(value_at $((base + 8191 * 4)))"
	seq 8193 | sed 's/.*/lwz 3, s&@got(30)/' | assemble
	refused 'R_PPC_GOT16 .*s8193.*range'
}

# R_PPC_PLT16_HA, R_PPC_PLT16_LO and R_PPC_PLT16_HI give the slot's own address.
inline_plt()
{
	exports 0x12345678 T f
	assemble <<-'END'
		addis 11, 30, f + 32768@plt@ha
		lwz 11, f + 32768@plt@l(11)
		addis 11, 30, f + 32768@plt@h
	END
	base=0x40008000
	link
	holds .text 0x3d604001 0x816b9000 0x3d604000
	atf_check_equal 0x12345678 "$(value_at 0x40009000)"
	base=0x40006000
	link
	holds .text 0x3d604000 0x816b7000 0x3d604000

	echo '.short f@plt@ha' | assemble
	refused 'R_PPC_PLT16_HA'
}

# Calls with any base in r30 share one stub.
shared_stub()
{
	exports 0x1000 T f
	printf 'bl %s\n' f f@plt 'f + 32768@plt' f@local | assemble
	link
	stubs 1
	judged stub --kernel kernel
}

# A conditional branch does not reach the stub after the text.
island()
{
	exports 0x1000 T f
	echo 'beq f; .skip 0x10000; bl f' | assemble
	link
	stubs 2
	judged stub --kernel kernel
}

# The addend of R_PPC_PLTREL24 is ignored, so prelinking must keep its symbol.
own_function_by_plt()
{
	assemble <<-'END'
		bl f + 32768@plt
		.section .text.gap, "ax"
		.skip 1 << 25
		.section .text.f, "ax"
		.globl f
		.long 0
		f: blr
	END
	judged stub --far
	packs_alike
}

# Each pair of values of an attribute is taken if, and only if, ld links it.
conventions()
{
	for tag in '4 0 1 2 3 5 9 13' '8 0 1 2 3' '12 0 1 2'; do
		for theirs in ${tag#* }; do
			echo ".gnu_attribute ${tag%% *}, $theirs; f: blr" |
			    assemble
			mv m.o kernel.o
			atf_check "$tools-ld" -e 0 -o kernel.elf kernel.o
			for ours in ${tag#* }; do
				echo ".gnu_attribute ${tag%% *}, $ours; blr" |
				    assemble
				agrees_with_ld
			done
		done
	done
	for flag in -mrelocatable -mrelocatable-lib -memb; do
		echo blr | assemble $flag
		agrees_with_ld
	done
}

atf_init_test_cases()
{
	add_on powerpc high_halves_of_offsets most_slots inline_plt \
	    shared_stub island own_function_by_plt conventions
}
