# What only PA-RISC has.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# One left part serves many right ones, wherever prelinking puts the symbol.
shared_left_part()
{
	for gap in 0 0x7fc 0xffc 0x1000 0x1ffc; do
		assemble <<-END
			.text
			addil LR'v-\$global\$, %dp
			ldw RR'v-\$global\$-4096(%r1), %r2
			ldw RR'v-\$global\$+4092(%r1), %r3
			.data
			.skip 4 + $gap
			.globl v
			v: .word 0
		END
		judged identical
		packs_alike
	done
}

# Each section is too long for a call to cross, within the module or out of it.
islands()
{
	for name in a b c; do
		printf '\t.section .text.%s, "ax"\n\t.align 4\n' $name
		printf '\t.globl %s\n%s:\n' $name $name
		printf '\tbl %s, %%rp\n' a c unused
		printf '\t.skip 300000\n'
	done | assemble
	judged stub --far
}

only_addil_has_a_base()
{
	printf '\t.reloc ., R_PARISC_DPREL21L, unused\n\tldil 0, %%r1\n' | assemble
	refused R_PARISC_DPREL21L
}

levels()
{
	printf '\t.level 2.0\n\tnop\n' | assemble
	link --cpu 2.0
	refused 'level of PA-RISC' --cpu 1.1
	printf '\t.level 1.1\n\tnop\n' | assemble
	link --cpu 2.0
	link --cpu 1.1
	refused 'level of PA-RISC' --cpu 1.0
}

atf_init_test_cases()
{
	add_on hppa shared_left_part islands only_addil_has_a_base levels
}
