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
