#!/bin/sh
# Build zlib, libiberty and the workloads as DIRECTORY/bench/bench.kmod.
#
# usage: build.sh DIRECTORY
set -eu
here=$(cd "$(dirname "$0")" && pwd)
top=$here/../../..
sources=$("$top/tests/corpus/fetch.sh" sources)

zlib='adler32 compress crc32 deflate infback inffast inflate inftrees trees
    uncompr zutil'
libiberty='argv bsearch bsearch_r concat cp-demangle cp-demint cplus-dem
    d-demangle dwarfnames dyn-string ffs fibheap filename_cmp floatformat
    hashtab hex insque lbasename md5 memchr memmem mempcpy objalloc obstack
    partition random regex rust-demangle safe-ctype sha1 simple-object
    simple-object-coff simple-object-elf simple-object-mach-o
    simple-object-xcoff sort spaces splay-tree stpcpy stpncpy strcasecmp strchr
    strdup strncasecmp strncmp strndup strrchr strstr strtol strtoul strverscmp
    xmalloc xmemdup xstrdup xstrndup'
# The kernel has none of these, and no workload reaches them.
absent='__errno_location __isoc99_sscanf close exit fclose feof ferror fopen
    fprintf fputc fputs fread frexp fseek ftell isalpha iscntrl isdigit islower
    isprint ispunct isspace isupper isxdigit ldexp lrealpath lseek open qsort
    read stderr strcat tolower write xexit'

# names ARRAY PREFIX TEST
names()
{
	echo "const char *const $1[] = {"
	grep -E "^$2[[:alnum:]_.\$]{1,400}\$" \
	    "$sources/libiberty/testsuite/$3-expected" | sed 's/.*/"&",/'
	echo '0 };'
}

mkdir -p "$1/src"
cd "$1/src"
for name in $zlib; do
	ln -sf "$sources/zlib/$name.c" "z-$name.c"
done
for name in $libiberty; do
	ln -sf "$sources/libiberty/$name.c" .
done
ln -sf "$here"/*.c .
{
	names cxx_names _Z demangle
	names d_names _D d-demangle
	names rust_names '_(R|ZN)' rust-demangle
} >names.c

# shellcheck disable=SC2086 # a list
make -s -j"$(nproc)" -f "$top/sys/kernel/module.mk" KMOD=bench OBJDIR=.. \
    SRCS="$(echo ./*.c)" CFLAGS='-O2 -w -ffunction-sections' \
    CPPFLAGS="-DHAVE_CONFIG_H -D__NO_CTYPE -I$here -I$sources/include \
    -I$sources/zlib -I$sources/libiberty" \
    LDFLAGS="$(printf -- '-Wl,--defsym=%s=abort ' $absent)"
