#!/bin/sh
# Print a profile for kobj order. See docs/profiles.md.
# shellcheck disable=SC2016 # the quoted commands are for an inner shell
set -eu
here=$(dirname "$0")

usage()
{
	cat <<-END
		usage: ${0##*/} [--machine MACHINE [--for MODULE]] NAME COMMAND [ARG]...

		COMMAND runs as under kobj run. It loads the module NAME, gives it work
		and leaves it loaded; its output goes to standard error. By default,
		callgrind watches the host machine.

		  --machine  have this machine's kernel count the calls of a module built
		             with -finstrument-functions -ffunction-sections
		  --for      adapt the profile to this build without instrumentation
	END
}

by_callgrind()
{
	valgrind -q --tool=callgrind --trace-children=yes \
	    --trace-children-skip='*/sh' --dump-instr=yes --dump-line=no \
	    --collect-jumps=yes --compress-pos=no \
	    --callgrind-out-file='%q{scratch}/counts.%p' \
	    kobj run --timeout 0 host sh -c "$work" "$@"
	awk -f "$here/map.awk" -f "$here/callgrind.awk" "$scratch/map" \
	    "$scratch"/counts.*
}

by_kernel()
{
	kobj run --timeout 0 "$machine" \
	    sh -c "$work"' && modstat --calls "$0" >"$scratch/calls"' "$@"
	awk -f "$here/map.awk" -f "$here/arcs.awk" "$scratch/map" "$scratch/calls"
}

machine=
plain=
while [ $# -gt 1 ]; do
	case $1 in
	--machine) machine=$2 ;;
	--for) plain=$2 ;;
	*) break ;;
	esac
	shift 2
done
if [ "${1:-}" = --help ]; then
	usage
	exit 0
elif [ $# -lt 2 ] || [ "${1#-}" != "$1" ] || [ "${machine:-$plain}" != "$machine" ]; then
	usage | head -n 1 >&2
	exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
export scratch
work='"$@" >&2 && modstat --map "$0" >"$scratch/map"'

[ -z "$plain" ] || kobj link -- "$plain" >"$scratch/plain"
if [ -n "$machine" ]; then
	by_kernel "$@"
else
	by_callgrind "$@"
fi >"$scratch/profile"
if [ ! -s "$scratch/profile" ]; then
	echo "${0##*/}: callgrind saw none of $1 run" >&2
	exit 1
fi
export LC_ALL=C
sort -o "$scratch/profile" "$scratch/profile"
if [ -n "$plain" ]; then
	awk -f "$here/map.awk" -f "$here/adapt.awk" "$scratch/plain" \
	    "$scratch/profile" | sort
else
	cat "$scratch/profile"
fi
