#!/bin/sh
# Print a CPU's page of the manual, with its table of types made afresh from
# the handler. The table replaces all that follows the marker.
#
# usage: manual.sh docs/cpus/TARGET.md
set -eu

types=$(kobj link --types "$(basename "$1" .md)")
sed '/^<!-- .make relocation-tables. /,$d' "$1"
cat <<'END'
<!-- `make relocation-tables` writes the rest of this page. -->

## Types

[relocations.md](../relocations.md#types) explains the columns.

| Number | Name | Formula | Field | Range |
|--:|---|---|---|---|
END
printf '%s\n' "$types" | sort -n | sed 's/|/\\|/g; s/\t/ | /g; s/.*/| & |/'

refused=$(kobj link --refused-types "$(basename "$1" .md)")
[ -n "$refused" ] || exit 0
cat <<'END'

## Refused types

| Why | Names, with their numbers |
|---|---|
END
printf '%s\n' "$refused" | sort -n | awk -F '\t' '
	!($3 in names) { reasons[++count] = $3 }
	{ names[$3] = names[$3] ", " $2 " (" $1 ")" }
	END {
		for (i = 1; i <= count; i++)
			printf "| T%s. | %s |\n", substr(reasons[i], 2),
			    substr(names[reasons[i]], 3)
	}'
