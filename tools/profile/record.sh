#!/bin/sh
# Print a profile for kobj order, measured by callgrind on the host machine.
# COMMAND runs as under kobj run. It loads the module NAME, gives it work and
# leaves it loaded; its output goes to standard error.
#
# usage: record.sh NAME COMMAND [ARG]...
set -eu

usage="usage: ${0##*/} NAME COMMAND [ARG]..."
if [ "${1:-}" = --help ]; then
	echo "$usage"
	exit 0
elif [ $# -lt 2 ]; then
	echo "$usage" >&2
	exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
export scratch

# shellcheck disable=SC2016 # for the inner shell
valgrind -q --tool=callgrind --trace-children=yes --trace-children-skip='*/sh' \
    --dump-instr=yes --dump-line=no --collect-jumps=yes --compress-pos=no \
    --callgrind-out-file='%q{scratch}/counts.%p' \
    kobj run --timeout 0 host \
    sh -c '"$@" >&2 && modstat --map "$0" >"$scratch/map"' "$@"
awk -f "$(dirname "$0")/callgrind.awk" "$scratch/map" "$scratch"/counts.* \
    >"$scratch/profile"
if [ ! -s "$scratch/profile" ]; then
	echo "${0##*/}: callgrind saw none of $1 run" >&2
	exit 1
fi
LC_ALL=C sort "$scratch/profile"
