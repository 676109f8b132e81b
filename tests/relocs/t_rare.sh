# shellcheck shell=sh
# Types that a row of types.txt cannot test, and those that are refused.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/../link/common.sh"

has_types()
{
	"$tools-readelf" -rW m.o >relocations
	for type; do
		atf_check grep -qw "$type" relocations
	done
}

# The module's .text must be what ld makes of it at the same address.
text_is_lds()
{
	atf_check "$tools-ld" -Ttext=$base -e 0 "$@" -o linked m.o
	atf_check "$tools-objcopy" -O binary -j .text linked text
	atf_check cmp -n "$(wc -c <text)" text image
}

old_abi_blx()
{
	assemble -meabi=gnu -march=armv5t <<-END
		blx thumb
		.thumb
		blx arm
	END
	has_types R_ARM_XPC25 R_ARM_THM_XPC22
	exports $((base + 0x1003)) T thumb $((base - 0x2000)) T arm
	link --cpu armv5
	code_is $base 4 <<-END
		blx 0x40001002
	END
	code_is $((base + 4)) 4 -M force-thumb <<-END
		blx 0x3fffe000
	END
}

# future INSTRUCTION TYPE BITS
future()
{
	printf '.thumb\n.weak f\n%s\nnop\n1: beq.n 2f\n2: nop\n' "$1" |
	    assemble -march=armv8.1-m.main
	has_types "$2"
	reach=$((1 << ($3 - 1)))
	for offset in -$reach $((reach - 2)) 0x556 -0xaaa; do
		exports $((base + 4 + offset + 1)) T f
		link
		text_is_lds --defsym f=$((base + 4 + offset))
	done
	for symbol in "$((base + 5 + reach)) T f" "$((base + 3 - reach)) T f" \
	    '1 T other'; do
		# shellcheck disable=SC2086 # a list of words
		exports $symbol
		link
		echo nop.w | code_is $base 4 -M force-thumb
	done
}

branch_futures()
{
	future 'bf 1f, f' R_ARM_THM_BF16 17
	future 'bfcsel 1f, f, 2f, eq' R_ARM_THM_BF12 13
	future 'bfl 1f, f' R_ARM_THM_BF18 19
}

sizes()
{
	assemble <<-END
		.quad table@SIZE + 2
		.long table@SIZE - 1, 0
		.comm table, 40
	END
	has_types R_X86_64_SIZE32 R_X86_64_SIZE64
	link
	holds .text 42 39
	echo '.long unused@SIZE' | assemble
	refused 'size of an import is not known'
}

size_in_place()
{
	assemble <<-END
		.long 2
		.reloc 0, R_386_SIZE32, table
		.comm table, 40
	END
	has_types R_386_SIZE32
	link
	holds .text 42
}

# with_type NUMBER: m.o has one relocation, of that type.
with_type()
{
	atf_check yaml2obj-19 -o m.o <<-END
		--- !ELF
		FileHeader: { Class: ELFCLASS$class, Data: ELFDATA2$order,
		  Type: ET_REL, Machine: $elf_machine }
		Sections:
		- { Name: .data, Type: SHT_PROGBITS, Flags: [ SHF_ALLOC ],
		    Size: 16 }
		- { Name: .rela.data, Type: SHT_RELA, Info: .data,
		    Relocations: [ { Symbol: unused, Type: $1 } ] }
		Symbols: [ { Name: unused, Binding: STB_GLOBAL } ]
	END
}

# One type for each reason is enough, since all come from one table.
refused_by_name()
{
	atf_check -o save:types kobj link --refused-types "$cpu"
	awk -F '\t' '!seen[$3]++' types >sample
	atf_check test -s sample
	while read -r number name reason; do
		with_type "$number"
		refused "$name against unused: ${reason%%[(;]*}"
	done <sample
}

# LLVM's names are a list that is independent of ours. P32 is ILP32's ABI.
knows_every_type()
{
	kobj link --types "$cpu" >known
	kobj link --refused-types "$cpu" >>known
	atf_check -o empty sh -c 'cut -f 1 known | sort | uniq -d'
	seq 0 $((class == 64 ? 1100 : 255)) |
	    sed 's/.*/    - { Type: & }/' >entries
	atf_check yaml2obj-19 -o m.o <<-END
		--- !ELF
		FileHeader: { Class: ELFCLASS$class, Data: ELFDATA2$order,
		  Type: ET_REL, Machine: $elf_machine }
		Sections:
		- Name: .rela.all
		  Type: SHT_RELA
		  Relocations:
		$(cat entries)
	END
	llvm-readobj-19 -r --expand-relocs m.o | grep -Ev '_P32_|_PRIVATE_' |
	    sed -n 's/.*Type: R_.*(\(.*\))/\1/p' >named
	atf_check test -s named
	cut -f 1 known >numbers
	atf_check -s exit:1 grep -vxFf numbers named
}

atf_init_test_cases()
{
	add_on arm old_abi_blx branch_futures
	add_on amd64 sizes
	add_on i386 size_in_place
	add_everywhere refused_by_name
	add_on 'arm aarch64 amd64 i386 sparc64' knows_every_type
}
