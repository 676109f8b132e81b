#!/bin/sh
# Each CPU, encoding, place, order and kind of source, on modules of each size
# and on a sample that SEED picks.
set -eu
# shellcheck source=tests/bench/common.sh
. "$KOBJ_SOURCE/tests/bench/common.sh"

# A row: VARIANT ARGUMENT...
try()
{
	variant=$1
	shift
	"$measure" "$@" >figures
	read -r time copy peak _ <figures
	count=-
	[ "$size" = sample ] || count=$(per_load "$measure" -n N "$@")
	[ "$variant" != 'as built' ] || plain=$time
	row "$set" "$size" "${module##*/}" "$variant" "$time" \
	    "$(ratio "$time" "$plain")" "$(ratio "$time" "$copy")" "$count" \
	    "$peak"
}

variants()
{
	size=$1
	module=$2
	kernel_for "$set" "$module" near $KERNEL_SYMBOLS >near.map
	kernel_for "$set" "$module" far $KERNEL_SYMBOLS >far.map
	kobj link "$module" | cut -f 5 | sort -ru >order
	try 'as built' "$base" near.map "$module"
	try far "$base" far.map "$module"
	try ordered -O order "$base" near.map "$module"
	try callback -c "$base" near.map "$module"
	for relocs in rela rel-data crel; do
		kobj pack --relocs $relocs --drop-signature --output packed \
		    "$module" >/dev/null 2>&1
		try $relocs "$base" near.map packed
	done
}

{
	row set size module variant us 'x as built' 'x memcpy' instructions \
	    'peak bytes'
	for set in armel armhf arm64 amd64; do
		by_size $set >modules
		variants small "$(corpus $set)/drivers/net/dummy.ko"
		variants median "$(median <modules)"
		variants largest "$(tail -n 1 modules)"
		awk -v seed="${SEED:-1}" 'BEGIN { srand(seed) }
		    { print rand(), $0 }' modules | sort | head -n 3 >samples
		while read -r _ sample; do
			variants sample "$sample"
		done <samples
	done
	set=vax
	variants zlib "$VAX_MODULE"
} >table
show loads 'A load and an unload, in each variant' <table
