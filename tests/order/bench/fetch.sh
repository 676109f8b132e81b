#!/bin/sh
# Print the directory that holds Lua's and SQLite's C source, fetching it from
# Debian's source packages into the cache on first use.
set -eu
# shellcheck source=tools/setup/common.sh
. "$(dirname "$0")/../../../tools/setup/common.sh"

# Private state lets apt fetch sources and leave the system be.
source_apt()
{
	apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" \
	    -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$PWD/lists" \
	    -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"
}

programs()
{
	say "Downloading Lua and SQLite into $cache"
	mkdir -p "$1/apt/lists/partial" "$1/apt/sqlite" "$1/lua"
	cd "$1/apt"
	# shellcheck disable=SC2016 # for apt
	apt-get indextargets --no-release-info 'Component: main' \
	    'Identifier: Packages' 'Release: bookworm' \
	    --format 'deb-src $(REPO_URI) $(RELEASE) main' |
	    sort -u >sources.list
	source_apt update
	source_apt source --download-only lua5.4 sqlite3
	tar -C "$1/lua" --strip-components=2 --wildcards \
	    -xf lua5.4_*.orig.tar.* '*/src'
	tar -C sqlite --strip-components=1 -xf sqlite3_*.orig.tar.*
	(cd sqlite && ./configure --disable-tcl && make sqlite3.c) >log 2>&1 ||
	    die "$(tail log)"
	mv sqlite/sqlite3.c "$1"
	cd "$1"
	rm -rf apt
}

cached corpus/programs programs >&2
printf '%s\n' "$cache/corpus/programs"
