# What only MIPS has.
# shellcheck disable=SC2016 # registers

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# Two high halves share a low one, and the sums carry or borrow.
pairs()
{
	for offset in 0x7ff8 0x8000 0x17ffc -0x8001 0x7fff8000; do
		assemble <<-END
			lui \$2, %hi(near + $offset)
			lui \$3, %hi(far + $offset)
			lui \$4, %hi(near + $offset)
			addiu \$3, %lo(far + $offset)
			addiu \$2, %lo(near + $offset)
			lw \$5, %got(near + $offset)(\$28)
			addiu \$5, %lo(near + $offset)
			.set mips32r6
			auipc \$6, %pcrel_hi(far + $offset)
			addiu \$6, %pcrel_lo(far + $offset + 4)
			.data
			.word 0
			near: .word 0
		END
		exports 0x1234fff8 D far
		judged got --kernel kernel
		packs_alike
	done
}

too_many_lone_halves()
{
	printf '.rept 200\n.reloc ., R_MIPS_HI16, unused\nlui $2, 0\n.endr\n' |
	    assemble
	refused 'too many high halves'
}

# ld -r leaves addends that count from a $gp of its own. These sources give
# R_MIPS_KOBJ_GP_HI16, R_MIPS_KOBJ_GP_LO16 and R_MIPS_KOBJ_GPREL64.
global_pointer()
{
	cat >m.c <<-'END'
		int g(int), v;
		static int __attribute__((noinline)) h(int x) { return g(x) + v; }
		int f(int x) {
			switch (x) {
			case 0: return h(7); case 1: return v; case 2: return 9;
			case 3: return g(2); case 4: return g(v); case 5: return 1;
			}
			return h(x) + 1;
		}
	END
	exports 0x1000 T g
	# shellcheck disable=SC2086 # a list of words
	for flags in -c -r '-r -EL' '-r -fno-pic' '-r -mxgot'; do
		atf_check ${gcc% -mno-abicalls*} -O2 -fPIC $flags -nostdlib -o m.o m.c
		judged got
		packs_alike
	done
}

# $gp reaches from 16 bytes before the GOT to 65519 bytes into it.
full_got()
{
	for slots in $((65520 / width)) $((65520 / width + 1)); do
		seq "$slots" | sed 's/.*/lw $2, %got_disp(unused + &)($28)/' |
		    assemble -KPIC
		[ "$slots" -gt $((65520 / width)) ] || judged got
	done
	refused 'R_MIPS_GOT_DISP.*the value 0x8000 is out of range'
}

# The region is that of the delay slot.
regions()
{
	printf '.set noreorder\n.org 0xffc\njal f\n' | assemble
	base=0x4ffff000
	exports 0x50000000 T f
	link
	stubs 0

	printf 'jal f\n' | assemble
	link
	stubs 1
	judged stub --kernel kernel

	# A caller may keep a value in $t9 across a call to a function of its own.
	printf 'jal f\n.section .text.f, "ax"\n.skip 4096\nf: nop\n' | assemble
	refused 'R_MIPS_26.*out of range'
}

jump_to_pic()
{
	printf '.abicalls\n.globl f\n.type f, @function\nf: nop\n' | assemble -KPIC
	mv m.o pic.o
	printf 'jal f\n' | assemble
	atf_check -e ignore "$tools-ld" -r -o both.o m.o pic.o
	mv both.o m.o
	link
	stubs 1
	judged stub --far
	packs_alike
}

# With no HIGHER beside it, a high half is R_MIPS_KOBJ_SYM32_HI16.
short_addresses()
{
	printf 'lui $2, %%hi(v)\ndaddiu $2, %%lo(v)\n' | assemble
	for address in 0x7fff7fff -0x80008000; do
		exports $address D v
		judged identical --kernel kernel
	done
	for address in 0x7fff8000 -0x80008001; do
		exports $address D v
		refused 'HI16 against v.*out of range'
	done
}

odd_types()
{
	echo 'lw $2, %gp_rel(unused)($28)' | assemble
	refused 'R_MIPS_GPREL16 against unused.*no kernel sets'
	[ "$class" = 64 ] || return 0
	echo 'lui $2, %hi(%neg(%gp_rel(unused)))' | assemble
	refused 'another section'
	echo 'lui $2, %higher(%neg(%gp_rel(unused)))' | assemble
	refused 'no compiler uses this type'
}

# suits 'KERNEL FLAGS' 'MODULE FLAGS' [COMPLAINT]
suits()
{
	echo 'int f(void) { return 1; }' >m.c
	# shellcheck disable=SC2086 # lists of words
	atf_check $gcc $1 -nostdlib -static -Df=g -e g -o kernel m.c
	# shellcheck disable=SC2086
	atf_check $gcc $2 -c m.c
	if [ $# -eq 2 ]; then link; else refused "$3"; fi
}

abi()
{
	suits -mips32r2 -mips2
	suits -mips2 -mips32r2 'instruction set'
	suits -mips32r2 '-mips3 -mabi=32' 'instruction set'
	suits -mips32r6 '-mips32r2 -mnan=2008' 'instruction set'
	suits '-mips32r2 -mnan=2008' -mips32r6 'instruction set'
	suits '' -mnan=2008 NaN
	suits -msoft-float -msoft-float
	suits -msoft-float '' floats
	suits '' -msoft-float floats
	suits -mfp64 -mfpxx
	suits -mfp64 -mfp32 floats
	suits -mabicalls ''
	suits '-mabicalls -mplt' '-mabicalls -fPIC'
	suits '' '-mabicalls -fPIC' 'through a pointer'
	suits '' -mabi=n32 n32
	suits '' -mmicromips microMIPS
	suits '' -mips16 MIPS16
}

atf_init_test_cases()
{
	add_on mips pairs too_many_lone_halves abi
	add_on 'mips mips64' global_pointer full_got regions jump_to_pic \
	    odd_types
	add_on mips64 short_addresses
}
