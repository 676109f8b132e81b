# What only x86-64 has.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

sizes()
{
	assemble <<-'END'
		.data
		.long table@SIZE + 1, 0
		.quad table@SIZE - 21
		.globl table
		table: .zero 20
		.size table, 20
	END
	link
	atf_check ld -e 0 -o linked m.o
	atf_check objcopy -O binary -j .data linked wanted
	atf_check cmp -n 16 wanted image
	atf_check -o match:'15 00 00 00' od -An -tx1 -N4 image
}

# As NASM writes them: a call, a jump and a conditional jump, each with PC32.
far_branches_with_pc32()
{
	exports 0x7000000000 T far
	printf '.byte %s\n.long far - . - 4\n' 0xe8 0xe9 0x0f,0x85 | assemble
	link
	atf_check -o inline:'1\n' grep -c '^stub' map

	# An operand is no branch, and nor is data that only looks like one.
	for source in 'lea far(%rip), %rax' '.data; .byte 0xe8; .long far - . - 4'; do
		echo "$source" | assemble
		atf_check -s exit:1 -e match:'out of range' \
		    kobj link --base $base --kernel kernel m.o
	done
}

large_common()
{
	printf '.largecomm big, 64, 32\n.data\n.quad big\n' | assemble
	link
	atf_check -o match:'0000000040000020' od -An -tx8 -N8 image
}

atf_init_test_cases()
{
	add_on amd64 sizes far_branches_with_pc32 large_common
}
