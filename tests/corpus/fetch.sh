#!/bin/sh
# Print the directory that holds a set of real objects, fetching it from
# Debian's packages into the cache on first use.
#
# usage: fetch.sh SET
#	armel armhf arm64 amd64		the modules of that Linux kernel
#	sources				zlib and libiberty, as C source
set -eu
# shellcheck source=tools/setup/common.sh
. "$(dirname "$0")/../../tools/setup/common.sh"

# Private state lets apt fetch a foreign architecture and leave the system be.
foreign_apt()
{
	program=$1
	shift
	"$program" -qq -o APT::Architecture="$set" \
	    -o APT::Architectures="$set" -o APT::Sandbox::User="$(id -un)" \
	    -o Dir::State::Lists="$PWD/lists" \
	    -o Dir::State::status="$PWD/status" -o Dir::Cache="$PWD" "$@"
}

kernel_modules()
{
	say "Downloading the modules of Debian's $set kernel into $cache"
	mkdir -p "$1/apt/lists/partial"
	cd "$1/apt"
	: >status
	foreign_apt apt-get update >&2
	package=$(foreign_apt apt-cache depends "linux-image-$flavour" |
	    sed -n 's/^ *Depends: \(linux-image-.*\)/\1/p')
	foreign_apt apt-get download "$package" >&2
	dpkg-deb -x ./*.deb root
	mv root/lib/modules/*/kernel/* "$1"
	cd "$1"
	rm -rf apt
}

sources()
{
	tar -C "$1" --strip-components=1 --wildcards \
	    -xf /usr/src/binutils/binutils-*.tar.xz \
	    'binutils-*/zlib' 'binutils-*/libiberty' 'binutils-*/include'
}

set=${1:-}
case $set in
armel) flavour=marvell fill=kernel_modules ;;
armhf) flavour=armmp fill=kernel_modules ;;
arm64 | amd64) flavour=$set fill=kernel_modules ;;
sources) fill=sources ;;
*) die "no set is named '$set'" ;;
esac
cached "corpus/$set" "$fill"
printf '%s\n' "$cache/corpus/$set"
