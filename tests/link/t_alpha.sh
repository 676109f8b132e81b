# shellcheck shell=sh disable=SC2016 # registers begin with a dollar
# What the table of Alpha's types cannot say.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# pair HIGH LOW [DISTANCE]: an LDAH with a GPDISP, and an LDA 8 bytes on.
pair()
{
	assemble <<-END
		.section .text.first, "ax"
		.skip 16
		.section .text.second, "ax"
		.long 0x23bd0000
		.reloc ., GPDISP, .text.second + ${3-8}
		.long 0x27bb0000 | ($1 & 0xffff), 0, 0x23bd0000 | ($2 & 0xffff)
	END
}

# The pair lies 20 bytes into the text, and gp 0x9000.
pair_range()
{
	for edge in '0x7fff -0x0fed' '0 0' '-0x8000 -0x8000'; do
		# shellcheck disable=SC2086 # two words
		pair $edge
		judged identical
		packs_alike
	done
	pair 0x7fff -0x0fec
	refused 'R_ALPHA_GPDISP .*range'
}

pair_bounds()
{
	pair 0 0 -4
	judged identical
	packs_alike
	for distance in -8 0 4 9 12 '1 << 32' '(1 << 32) + 8'; do
		pair 0 0 "($distance)"
		refused 'R_ALPHA_GPDISP .*an LDAH and an LDA'
	done
}

# call_with PROLOGUE [GAP]: a call by BRSGP, to f in a later section.
call_with()
{
	assemble <<-END
		bsr \$26, f !samegp
		.section .text.gap, "ax"
		.skip ${2-4}
		.section .text.f, "ax"
		.globl f
		.ent f
		f: ldgp \$29, 0(\$27)
		$1
		ret
		.end f
	END
	atf_check -o match:BRSGP "$tools-readelf" -r m.o
}

# R_ALPHA_BRSGP skips the pair that finds gp, if the function begins with one.
same_gp()
{
	for uses_pv in 0 1; do
		call_with ".prologue $uses_pv"
		judged identical
		packs_alike
	done
	call_with ''
	refused 'R_ALPHA_BRSGP .*\.prologue'
	call_with '.prologue 1; .weak f'
	refused 'R_ALPHA_BRSGP .*another gp'
	echo 'bsr $26, unused !samegp' | assemble
	refused 'R_ALPHA_BRSGP .*another gp'
}

same_gp_range()
{
	call_with '.prologue 1' $(((1 << 22) - 12))
	judged identical
	call_with '.prologue 1' $(((1 << 22) - 8))
	link
	stubs 1
	stub=$(awk '$1 == "stub" { print $2 }' map)
	atf_check_equal $(($(address_of .text.f) + 8)) \
	    $(($(value_at $((stub + 16)))))
}

# A stub would change $27, which the code at a mere label may need.
far_label()
{
	for branch in 'bsr $26,' 'br' 'beq $1,'; do
		echo "$branch f" | assemble
		exports 0x1000 T f
		judged stub --kernel kernel
	done
	exports 0x1000 D f
	refused 'R_ALPHA_BRADDR .*range'
}

full_got()
{
	slots()
	{
		seq "$1" | sed 's/.*/ldq $1, unused + &($29) !literal/' | assemble
	}
	slots 8192
	judged got
	packs_alike
	slots 8193
	refused 'R_ALPHA_LITERAL .*range'
}

small_data()
{
	assemble <<-'END'
		lda $1, one($29) !gprel
		lda $1, two($29) !gprel
		.data
		.skip 1 << 17
		.section .sbss, "aws", @nobits
		one: .skip 8
		.section .sdata, "aws"
		two: .quad two
	END
	judged identical
	packs_alike
	printf '%s\n' .data .sdata .sbss >order
	link --order order
	in_order .sdata .sbss .data
}

short_addresses()
{
	echo unop | assemble
	poke 48 2
	link
	poke 48 1
	refused 'below 2 GiB'
}

atf_init_test_cases()
{
	add_on alpha pair_range pair_bounds same_gp same_gp_range far_label \
	    full_got small_data short_addresses
}
