# kobj pack as a command: its usage, its files, and what it refuses.

# shellcheck source=tests/pack/common.sh
. "$(atf_get_srcdir)/common.sh"

module()
{
	echo '.data; start: .quad start, start + 1' | assemble
}

usage()
{
	module
	atf_check -o match:'^usage: kobj pack' kobj pack --help
	atf_check -s exit:2 -e match:'--output is required' kobj pack m.o
	atf_check -s exit:2 -e match:'one module' kobj pack --output p.o
	atf_check -s exit:2 -e match:'one module' kobj pack --output p.o m.o m.o
	atf_check -s exit:2 -e match:"not 'relr'" \
	    kobj pack --relocs relr --output p.o m.o
	atf_check test ! -e p.o
}

sizes()
{
	module
	pack
	cat >wanted <<-END
		file: $(wc -c <m.o) -> $(wc -c <p.o) bytes
		2 loaded relocations: 48 -> 5 bytes (24.00 -> 2.50 each)
	END
	atf_check diff wanted sizes
	atf_check test ! -s stderr
}

in_place()
{
	module
	pack
	chmod 640 m.o
	ln m.o old.o
	atf_check -o ignore kobj pack --output m.o m.o
	atf_check cmp m.o p.o
	atf_check -o inline:'640\n' stat -c %a m.o
	atf_check -s exit:1 cmp -s old.o p.o
}

down_a_pipe()
{
	module
	pack
	atf_check -o file:p.o -e file:sizes \
	    -x 'kobj pack --output /dev/stdout m.o | cat'
}

# appended TEXT PATTERN
appended()
{
	module
	pack
	mv p.o wanted.o
	printf %b "$1" >>m.o
	pack_refused "$2.*--drop-signature"
	pack --drop-signature
	atf_check cmp p.o wanted.o
}

signature()
{
	appended 'bytes~Module signature appended~\n' 'is signed'
	appended '\0\0other' 'data after its last section'
	module
	head -c 100 /dev/zero >>m.o
	pack
}

failure_keeps_files()
{
	module
	echo old >p.o
	echo start >order
	atf_check -s exit:1 -e match:'order file' \
	    kobj pack --order order --output order m.o
	atf_check -s exit:1 -e match:'absent' \
	    kobj pack --order absent --output p.o m.o
	atf_check -s exit:1 -o ignore -e match:'absent/p\.o' \
	    kobj pack --output absent/p.o m.o
	truncate -s -1 m.o
	atf_check -s exit:1 -e match:truncated kobj pack --output p.o m.o
	atf_check -o inline:'old\nstart\n' cat p.o order
}

not_a_module()
{
	echo text >m.o
	pack_refused 'not an ELF file'
	cp "$(command -v kobj)" m.o
	pack_refused 'not a relocatable object'
}

# bad_section PATTERN FIELDS
bad_section()
{
	from_yaml <<-END
		Sections:
		  - { Name: .data, Type: SHT_PROGBITS, Flags: [ SHF_ALLOC ],
		      Size: 8 }
		  - { Name: "bad\\e", Link: .symtab, $2 }
		Symbols: [ { Name: x } ]
	END
	pack_refused "m\\.o: bad\\\\x1b.*$1"
}

field_outside_its_section()
{
	from_yaml <<-END
		Sections:
		  - { Name: "bad\\e", Type: SHT_PROGBITS, Flags: [ SHF_ALLOC ], Size: 8 }
		  - { Name: .rela, Type: SHT_RELA, Link: .symtab, Info: 1,
		      Relocations: [ { Offset: 1, Type: R_X86_64_64 } ] }
		Symbols: [ { Name: x } ]
	END
	pack_refused 'm\.o: bad\\x1b.*outside its section'
}

bad_sections()
{
	bad_section 'is loaded' \
	    'Type: SHT_RELA, Info: .data, Flags: [ SHF_ALLOC ]'
	bad_section 'own tables' 'Type: SHT_RELA, Info: .symtab'
	bad_section 'section that does not exist' 'Type: SHT_RELA, Info: 99'
	bad_section 'malformed group' \
	    'Type: SHT_GROUP, Content: "0100000063000000"'
	bad_section 'does not exist' 'Type: SHT_LLVM_ADDRSIG, Content: "02"'
	bad_section 'does not exist' 'Type: SHT_LLVM_ADDRSIG, Content: "81"'
}

# arm_rela ADDEND
arm_rela()
{
	from_yaml <<-END
		Sections:
		  - { Name: .text, Type: SHT_PROGBITS, Flags: [ SHF_ALLOC ],
		      Size: 4 }
		  - { Name: .rela.text, Type: SHT_RELA, Info: .text,
		      Relocations: [ { Type: R_ARM_MOVT_ABS, Addend: $1 } ] }
		Symbols: []
	END
	pack --relocs rela
}

rela_warns()
{
	arm_rela 0x7fff
	atf_check test ! -s stderr
	arm_rela 0x8000
	atf_check -o match:'warning.*GNU ld' cat stderr
}

atf_init_test_cases()
{
	add_on amd64 usage sizes in_place down_a_pipe signature \
	    failure_keeps_files not_a_module field_outside_its_section \
	    bad_sections
	add_on arm rela_warns
}
