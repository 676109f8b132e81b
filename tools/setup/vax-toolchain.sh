#!/bin/sh
# Build binutils and gcc for vax-netbsdelf from Debian's source packages,
# once, into the cache. No distribution packages a VAX compiler.
set -eu
# shellcheck source=tools/setup/common.sh
. "$(dirname "$0")/common.sh"

target=vax-netbsdelf
jobs=$(nproc)
unset MAKEFLAGS MAKELEVEL MFLAGS CC CFLAGS DESTDIR

step()
{
	say "VAX toolchain: $1"
	shift
	"$@" >>"$log" 2>&1 || die "that step failed; see $log"
}

configure()
{
	mkdir "$work/$1"
	cd "$work/$1"
	source=$2
	shift 2
	"$source/configure" --target=$target --prefix="$prefix" \
	    --disable-nls --disable-werror CFLAGS=-O0 CXXFLAGS=-O0 \
	    MAKEINFO=true "$@"
}

unpack()
{
	tar -C "$work" -xf /usr/src/binutils/binutils-*.tar.xz &&
	    tar -C "$work" -xf /usr/src/gcc-12/gcc-12*.tar.xz &&
	    # Debian strips the manuals, which the build otherwise wants.
	    patch -d "$work"/gcc-12* -p2 \
	    </usr/src/gcc-12/patches/gcc-gfdl-build.diff
}

build_binutils()
{
	configure obj-binutils "$work"/binutils-* --disable-gprof \
	    --disable-gprofng --disable-libctf CFLAGS=-O1 &&
	    make -j"$jobs" MAKEINFO=true && make install-strip MAKEINFO=true
}

build_gcc()
{
	configure obj-gcc "$work"/gcc-12* --enable-languages=c \
	    --without-headers --disable-shared --disable-threads \
	    --disable-lto --disable-plugin --disable-gcov &&
	    make -j"$jobs" all-gcc MAKEINFO=true &&
	    make install-strip-gcc MAKEINFO=true
}

# gcc's own <stddef.h> and <stdint.h> ask NetBSD for these.
write_headers()
{
	mkdir -p "$1/machine"
	printf '#define _BSD_%s_T_ __%s_TYPE__\n' SIZE SIZE PTRDIFF PTRDIFF \
	    WCHAR WCHAR >"$1/machine/ansi.h"
	echo '#include <stdint-gcc.h>' >"$1/stdint.h"
}

build()
{
	prefix=$1
	work=$1/work
	log=$cache/vax-toolchain.log
	mkdir "$work"
	: >"$log"
	step "1/3, unpacking the sources (log: $log)" unpack
	step "2/3, building binutils (about 2 minutes)" build_binutils
	step "3/3, building gcc (5 to 15 minutes)" build_gcc
	cd /
	rm -rf "$work"
}

cached vax-toolchain build
cached vax-toolchain/$target/sys-include write_headers
