# kobj pack keeps to the memory that its manual states, on the worst inputs.

# shellcheck source=tests/pack/common.sh
. "$(atf_get_srcdir)/common.sh"

PROGRAM_KIB=6144

# within BYTES_PER_BYTE: each encoding fits in that much address space.
within()
{
	limit=$((PROGRAM_KIB + $1 * $(wc -c <m.o) / 1024))
	for kind in $kinds; do
		atf_check -o ignore -x "ulimit -v $limit &&
		    kobj pack --relocs $kind --output $kind.o m.o"
	done
}

# grew KIND TIMES: the input is as bad as it was meant to be.
grew()
{
	atf_check test "$(wc -c <"$1.o")" -gt $(($2 * $(wc -c <m.o)))
}

# There are 2^20 relocations of a byte each, so their array has just doubled.
densest_table()
{
	from_yaml <<-END
		Sections:
		  - { Name: .data, Type: SHT_PROGBITS, Flags: [SHF_ALLOC], Size: 8 }
		  - { Name: .crel.data, Type: SHT_PROGBITS, ShType: 0x40000014,
		      Link: .symtab, Info: 1, Content: '80808004', Size: 0x100004 }
		Symbols: []
	END
	within 120
	grew rela 23
	atf_check -s exit:1 -e match:'out of memory' \
	    -x 'ulimit -v 32768 && kobj pack --output p.o m.o'
}

# Each name is the tail of another, until its prefix is changed.
names_that_stop_sharing()
{
	awk 'BEGIN {
		print "Sections:"
		print "  - { Name: .data, Type: SHT_PROGBITS, Flags: [SHF_ALLOC] }"
		for (family = 0; family < 4; family++) {
			name = sprintf("%06180d", family)
			for (i = 0; i < 500; i++) {
				name = ".rel" name
				print "  - { Name: " name ", Type: SHT_REL, Info: 1 }"
			}
		}
		print "Symbols: []"
	}' | from_yaml
	within 270
	grew rela 120
}

atf_init_test_cases()
{
	add_on amd64 densest_table
	add_on arm names_that_stop_sharing
}
