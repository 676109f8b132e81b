# shellcheck shell=sh
# What the tables of SPARC's types cannot say.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# encodes <ASSEMBLY: the image begins with what the assembler makes of this.
encodes()
{
	# shellcheck disable=SC2086 # a list of words
	atf_check "$tools-as" $as_flags -o wanted.o -
	atf_check "$tools-objcopy" -O binary -j .text wanted.o wanted
	atf_check cmp -n "$(wc -c <wanted)" wanted image
}

second_addend()
{
	for pair in 0:-4096 1023:3072 1023:-5119 0:4095; do
		exports $((0x7000 + ${pair%:*})) D v
		echo "ld [%g1 + %lo(v) + ${pair#*:}], %g2" | assemble
		atf_check -o match:R_SPARC_OLO10 "$tools-readelf" -r m.o
		link
		echo "ld [%g1 + ${pair%:*} + ${pair#*:}], %g2" | encodes
		judged identical --kernel kernel
		packs_alike
	done
	for pair in 1:4095 1023:3073 0:-4097; do
		exports $((0x7000 + ${pair%:*})) D v
		echo "ld [%g1 + %lo(v) + ${pair#*:}], %g2" | assemble
		refused 'R_SPARC_OLO10 .*range'
	done
}

# The GOT is on the page after the text.
offset_from_got()
{
	assemble <<-END
		.reloc ., R_SPARC_GOTDATA_HIX22, v
		sethi 0, %g1
		.reloc ., R_SPARC_GOTDATA_LOX10, v
		xor %g1, 0, %g1
	END
	[ "$class" = 32 ] || base=0x240000000
	for x in 0 0x7fffffff -1 -0x80000000; do
		exports $(((base + 4096 + x) % (1 << (class == 32 ? 32 : 62)))) D v
		link
		encodes <<-END
			sethi $(((x < 0 ? ~x : x) >> 10)), %g1
			xor %g1, $((x & 1023 | (x < 0 ? -1024 : 0))), %g1
		END
	done
	[ "$class" = 64 ] || return 0
	for x in 0x80000000 -0x80000001; do
		exports $((base + 4096 + x)) D v
		refused 'GOTDATA_HIX22 .*range'
	done
}

small_got()
{
	slots()
	{
		seq "$1" | sed 's/.*/ld [%l7 + v&], %g1/' | assemble -K PIC
		seq "$1" | awk '{ printf "%08x D v%d\n", 8 * $1, $1 }' >kernel
	}
	slots $((4096 / width))
	judged got
	slots $((4096 / width + 1))
	refused 'R_SPARC_GOT13 .*range'
}

# The assembler names a local object by its section and an addend.
slots_for_locals()
{
	assemble -K PIC <<-END
		sethi %gdop_hix22(one), %g1
		xor %g1, %gdop_lox10(one), %g1
		sethi %gdop_hix22(two), %g1
		xor %g1, %gdop_lox10(two), %g1
		.data
		one: .word 1
		two: .word 2
	END
	judged got
	packs_alike
}

backwards()
{
	base=0x240000000
	for x in -1 -0x12345678 -0x100000000; do
		exports $((base + x)) D v
		for between in '' 'call .'; do
			assemble <<-END
				0: sethi %pc22(v), %l7
				$between
				add %l7, %pc10(v + (. - 0b)), %l7
			END
			link
			encodes <<-END
				sethi $((~x >> 10)), %l7
				$between
				xor %l7, $((x & 1023 | -1024)), %l7
			END
		done
	done
	exports $((base - 8)) D v
	for rest in 'ld [%l7 + %pc10(v)], %l7' 'add %l6, %pc10(v), %l7' \
	    'add %l7, %o7, %l7; add %l7, %pc10(v), %l7'; do
		echo "sethi %pc22(v), %l7; $rest" | assemble
		refused 'R_SPARC_PC10 .*range'
	done
}

# A declaration is no import and no export, though the kernel has its name.
registers()
{
	assemble <<-END
		.register %g2, #scratch
		.register %g3, unused
		.register %g6, mine
		add %g2, %g3, %g6
		call unused_too
	END
	atf_check -o match:'REGISTER.* mine' "$tools-readelf" -s m.o
	exports $((base - 8)) T unused_too 0x1000 D unused
	packs_alike
	# The symbol's section index becomes SHN_ABS, as for an initial value.
	table=$("$tools-readelf" -SW m.o |
	    sed -n 's/.*SYMTAB *[0-9a-f]* \([0-9a-f]*\).*/0x\1/p')
	index=$("$tools-readelf" -s m.o | sed -n 's/:.*REGISTER.* unused$//p')
	poke $((table + 24 * index + 6)) 0xff 0xf1
	link
}

flags()
{
	at=$((class == 32 ? 36 : 48))
	echo nop | assemble
	link --cpu v8
	poke $at 0 0 2 0
	link --cpu ultrasparc
	refused 'cannot be mixed' --cpu hal
	poke $at 0 0 4 0
	link --cpu hal
	refused 'cannot be mixed' --cpu ultrasparc
	poke $at 0 0 12 0
	refused 'cannot be mixed'
	poke $at 0 0x80 0 0
	refused little-endian
	for model in 0 1; do
		poke $at 0 0 0 $model
		link --cpu v9
		refused 'memory model' --cpu v9-rmo
	done
	poke $at 0 0 0 2
	link --cpu v9
	link --cpu v9-rmo
}

v8plus()
{
	echo 'sllx %g1, 40, %g1; sethi %hi(unused), %g1' | assemble
	atf_check -o match:'Sparc v8\+' "$tools-readelf" -h m.o
	refused 'V8\+' --cpu v8
	link --cpu v9
	packs_alike
}

atf_init_test_cases()
{
	add_on 'sparc sparc64' offset_from_got small_got slots_for_locals flags
	add_on sparc64 second_addend backwards registers
	add_on sparc v8plus
}
