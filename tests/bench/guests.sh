#!/bin/sh
# modload of zlib on each machine: its time, and its instructions where the
# emulator can count them.
#
# usage: guests.sh MACHINE=MODULE...
set -eu
# shellcheck source=tests/bench/common.sh
. "$KOBJ_SOURCE/tests/bench/common.sh"

# FILE, then the arguments of kobj run.
guest_count()
{
	file=$1
	shift
	case $machine in
	shark | vax)
		kobj run --count "$@" modload "$file" 2>counted
		awk '$NF == "instructions" { print $(NF - 1) }' counted
		;;
	*) echo - ;;
	esac
}

{
	row machine 'file bytes' 'modload, ms' instructions far crel
	for pair; do
		machine=${pair%%=*}
		cp "${pair#*=}" zlib.kmod
		kobj pack --output packed.kmod zlib.kmod >/dev/null 2>&1
		kobj run "$machine" hyperfine --shell=none --runs 10 \
		    --export-csv times --prepare "sh -c 'modunload zlib || :'" \
		    'modload ./zlib.kmod' >/dev/null 2>&1
		near=$(guest_count ./zlib.kmod "$machine")
		far=$(guest_count ./zlib.kmod --far "$machine")
		crel=$(guest_count ./packed.kmod "$machine")
		row "$machine" "$(wc -c <zlib.kmod)" "$(least_milliseconds)" \
		    "$near" "$far" "$crel"
	done
} >table
show guests 'modload of zlib' <table
