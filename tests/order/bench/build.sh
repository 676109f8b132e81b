#!/bin/sh
# Build each program's code as a module, DIRECTORY/NAME.o, and link that with
# the C library, which stands in for a kernel, as DIRECTORY/NAME.
#
# A program that is already there is kept, as is a trace of it.
#
# usage: build.sh DIRECTORY
set -eu
here=$(cd "$(dirname "$0")" && pwd)
binutils=$("$here/../../corpus/fetch.sh" sources)
programs=$("$here/fetch.sh")

zlib='adler32 compress crc32 deflate infback inffast inflate inftrees trees
    uncompr zutil'
libiberty='argv concat cp-demangle cp-demint cplus-dem d-demangle dwarfnames
    dyn-string fibheap filename_cmp floatformat hashtab hex lbasename lrealpath
    md5 objalloc partition regex rust-demangle safe-ctype sha1 simple-object
    simple-object-coff simple-object-elf simple-object-mach-o
    simple-object-xcoff sort spaces splay-tree xexit xmalloc xmemdup xstrdup
    xstrndup'

# names ARRAY PREFIX TEST
names()
{
	echo "const char *const $1[] = {"
	grep -E "^$2[[:alnum:]_.\$]{1,400}\$" \
	    "$binutils/libiberty/testsuite/$3-expected" | sed 's/.*/"&",/'
	echo '0 };'
}

# program NAME [FLAG]... <SOURCES
program()
{
	name=$1
	shift
	[ ! -e "$name" ] || return 0
	xargs -d '\n' gcc -O2 -w -ffunction-sections -fdata-sections \
	    -fno-asynchronous-unwind-tables -nostdlib -r -o "$name.o" "$@"
	clang-19 -fuse-ld=lld -static -Wl,--Map="$name.lld" -o "$name" \
	    "$name.o" -lm
}

mkdir -p "$1"
cd "$1"
{
	names cxx_names _Z demangle
	names d_names _D d-demangle
	names rust_names '_(R|ZN)' rust-demangle
} >names.c
{
	for name in $zlib; do
		echo "$binutils/zlib/$name.c"
	done
	for name in $libiberty; do
		echo "$binutils/libiberty/$name.c"
	done
	printf '%s\n' names.c "$here"/symbols/*.c
} | program symbols -DHAVE_CONFIG_H -I"$here/symbols" -I"$binutils/include" \
    -I"$binutils/zlib" -I"$binutils/libiberty"
printf '%s\n' "$programs"/lua/*.c | grep -v '/luac\.c$' |
    program lua '-Dluai_makeseed(state)=0'
printf '%s\n' "$programs/sqlite3.c" "$here/sqlite/main.c" |
    program sqlite -DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION
