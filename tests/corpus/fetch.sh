#!/bin/sh
# Print the directory that holds a set of real objects, fetching it from
# Debian's packages into the cache on first use.
#
# usage: fetch.sh SET
#	armel armhf arm64 amd64		the modules of that Linux kernel
#	archives			glibc, libstdc++ and newlib, unpacked
#	sources				zlib and libiberty, as C source
#	CPU-libraries CPU-modules	what tests/cpu/CPU/cpu.sh says
set -eu
# shellcheck source=tools/setup/common.sh
. "$(dirname "$0")/../../tools/setup/common.sh"
KOBJ_SOURCE=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/cpu/common.sh
. "$KOBJ_SOURCE/tests/cpu/common.sh"

# Private state lets apt fetch a foreign architecture and leave the system be.
foreign_apt()
{
	program=$1
	shift
	"$program" -qq -o APT::Architecture="$architecture" \
	    -o APT::Architectures="$architecture" \
	    -o APT::Sandbox::User="$(id -un)" \
	    -o Dir::State::Lists="$PWD/lists" \
	    ${release:+-o Dir::Etc::SourceList="$PWD/sources.list"} \
	    ${release:+-o Dir::Etc::SourceParts=-} \
	    -o Dir::State::status="$PWD/status" -o Dir::Cache="$PWD" "$@"
}

# The system's mirror of Debian.
mirror()
{
	# shellcheck disable=SC2016 # apt expands it
	apt-get indextargets --no-release-info --format '$(REPO_URI)' |
	    grep -m 1 '/debian/$'
}

# enter_apt DIRECTORY ARCHITECTURE [RELEASE]
enter_apt()
{
	architecture=$2 release=${3-}
	mkdir -p "$1/lists/partial"
	cd "$1"
	: >status
	[ -z "$release" ] || echo "deb $(mirror) $release main" >sources.list
	foreign_apt apt-get update >&2
}

unpack()
{
	foreign_apt apt-get download "$1" >&2
	dpkg-deb -x "$1"_*.deb root
}

# kernel_modules DIRECTORY [ARCHITECTURE FLAVOUR [RELEASE]]
kernel_modules()
{
	say "Downloading the modules of Debian's ${2-$set} kernel into $cache"
	enter_apt "$1/apt" "${2-$set}" "${4-}"
	unpack "$(foreign_apt apt-cache depends "linux-image-${3-$flavour}" |
	    sed -n 's/^ *Depends: \(linux-image-.*\)/\1/p')"
	# Later releases keep them under /usr, and compressed.
	[ ! -d root/usr/lib/modules ] || mv root/usr/lib root/lib
	mv root/lib/modules/*/kernel/* "$1"
	cd "$1"
	rm -rf apt
	find . -name '*.ko.xz' -exec xz -d {} +
}

# members ARCHIVE DIRECTORY. Two members may share a name.
members()
{
	mkdir -p "$2"
	ar x --output "$2" "$1"
	ar t "$1" | sort | uniq -cd | while read -r copies name; do
		for copy in $(seq "$copies"); do
			ar xN "$copy" --output "$2" "$1" "$name"
			mv "$2/$name" "$2/$copy-$name"
		done
	done
}

# cross_libraries DIRECTORY PORT [LIBC]: the members of glibc and libstdc++ for
# Debian's port of that name. A few ports have another name for libc6.
cross_libraries()
{
	say "Downloading glibc and libstdc++ for $2 into $cache"
	enter_apt "$1/apt" amd64
	unpack "${3-libc6}-dev-$2-cross"
	unpack "libstdc++-12-dev-$2-cross"
	members root/usr/*/lib/libc.a "$1/glibc"
	members root/usr/lib/gcc-cross/*/12/libstdc++.a "$1/libstdc++"
	cd "$1"
	rm -rf apt
}

archives()
{
	say "Downloading glibc, libstdc++ and newlib into $cache"
	enter_apt "$1/apt" armel
	for port in armel armhf arm64; do
		unpack "libc6-dev-$port-cross"
		unpack "libstdc++-12-dev-$port-cross"
		members root/usr/*/lib/libc.a "$1/glibc/$port"
		members root/usr/lib/gcc-cross/*/12/libstdc++.a \
		    "$1/libstdc++/$port"
		rm -rf root
	done
	unpack libnewlib-arm-none-eabi
	newlib=root/usr/lib/arm-none-eabi/newlib
	members $newlib/libc.a "$1/newlib/v4t"
	members $newlib/thumb/nofp/libc.a "$1/newlib/v4t-thumb"
	for level in v6-m v7-m v7-a v8-m.base; do
		members $newlib/thumb/$level/nofp/libc.a "$1/newlib/$level"
	done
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
archives | sources) fill=$set ;;
*-libraries) describe_cpu "${set%-*}" && fill=fetch_libraries ;;
*-modules) describe_cpu "${set%-*}" && fill=fetch_kernel_modules ;;
*) die "no set is named '$set'" ;;
esac
cached "corpus/$set" "$fill"
printf '%s\n' "$cache/corpus/$set"
