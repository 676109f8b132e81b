# shellcheck shell=sh
# A file that tools make of a module, but that is not one, is named for what it is.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# compile SOURCE OUTPUT [FLAG]...
compile()
{
	echo "$1" >source.c
	output=$2
	shift 2
	atf_check "$tools-gcc" -O2 -g -fno-pic -c -o "$output" "$@" source.c
}

CODE='extern int unused; int f(void) { return unused; }'

stripped()
{
	compile "$CODE" whole.o
	for flag in -g --strip-unneeded; do
		atf_check "$tools-strip" $flag -o m.o whole.o
		link
	done
	atf_check "$tools-strip" -o m.o whole.o
	refused 'stripped.*strip -g'
}

stripped_but_for_a_symbol()
{
	assemble <<-END
		.globl f
	f:	.long 0
	info:	.long 0
		.section link_set_modules, "a"
		.dc.a info
	END
	atf_check "$tools-strip" -K f m.o
	refused 'stripped of its relocations'
	[ "$cpu" = amd64 ] || return 0
	compile "$CODE" m.o
	atf_check "$tools-strip" --keep-file-symbols m.o
	refused 'stripped of its relocations'
}

debug_information()
{
	for source in "$CODE" 'int variable = 1;'; do
		compile "$source" whole.o
		atf_check "$tools-objcopy" --only-keep-debug whole.o m.o
		refused 'only debug information'
	done
	compile "$CODE" whole.o -gsplit-dwarf
	mv whole.dwo m.o
	refused 'split debug information'
}

bytecode()
{
	compile "$CODE" plain.o
	compile 'int g(void) { return 1; }' slim.o -flto
	cp slim.o m.o
	refused 'LTO bytecode.*-flto'
	atf_check "$tools-strip" m.o
	refused 'LTO bytecode'
	for flag in -r '-r -d'; do
		# shellcheck disable=SC2086 # a list of words
		atf_check -e ignore "$tools-ld" $flag -o m.o plain.o slim.o
		refused 'part of it is LTO bytecode'
	done
	atf_check -e ignore "$tools-gcc" -r -flinker-output=nolto-rel -o m.o \
	    plain.o slim.o
	link
	compile "$CODE" m.o -flto -ffat-lto-objects
	link
}

wrapped()
{
	compile "$CODE" whole.o
	for tool in gzip xz; do
		$tool <whole.o >m.o
		refused "compressed with $tool"
	done
	for flags in rc rcT; do
		rm m.o
		atf_check ar $flags m.o whole.o
		refused 'archive.*ld -r'
	done
	atf_check clang-19 -flto -c -o m.o source.c
	refused 'LLVM bitcode'
}

atf_init_test_cases()
{
	add_everywhere stripped stripped_but_for_a_symbol debug_information
	add_on 'arm aarch64 amd64 i386' bytecode
	add_on amd64 wrapped
}
