#!/bin/sh
# Print the manual's page on relocations, with its tables made afresh from the
# handlers. They replace all that follows the marker.
#
# usage: manual.sh PAGE
set -eu

sed '/^<!-- .make relocation-tables. /q' "$1"
for pair in arm:ARM aarch64:AArch64 amd64:x86-64 vax:VAX; do
	types=$(kobj link --types "${pair%:*}")
	printf '\n### %s\n\n' "${pair#*:}"
	echo '| Number | Name | Formula | Field | Range |'
	echo '|--:|---|---|---|---|'
	printf '%s\n' "$types" | sort -n |
	    sed 's/|/\\|/g; s/\t/ | /g; s/.*/| & |/'
done
