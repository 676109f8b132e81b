#!/bin/sh
# Copy a machine's modules into SUITE/ordered, each beside an order file that
# scrambles its sections, and prelink them into SUITE/prelinked.
#
# usage: reform.sh SUITE MACHINE
set -eu
suite=$1 machine=$2

# The suite has these so that they are refused, and the tools refuse them too.
UNLOADABLE=' huge tls unknown '

rm -rf "$suite/ordered/$machine" "$suite/prelinked/$machine"
for module in "$suite/$machine"/*/*.kmod; do
	name=$(basename "$module" .kmod)
	ordered=$suite/ordered/$machine/$name/$name
	prelinked=$suite/prelinked/$machine/$name/$name
	mkdir -p "${ordered%/*}" "${prelinked%/*}"
	cp "$module" "$ordered.kmod"
	case $UNLOADABLE in
	*" $name "*)
		cp "$module" "$prelinked.kmod"
		continue
		;;
	esac
	map=$(kobj link "$module")
	printf '%s\n' "$map" | awk '$1 == "section" && !seen[$5]++ {
		print (seed = (seed + 1) * 48271 % 2147483647), $5
	}' | sort -n | cut -d' ' -f2 >"$ordered.order"
	kobj pack --prelink --output "$prelinked.kmod" "$module" >/dev/null
done
