#!/bin/sh
# The modules that other loaders were measured on, through kobj link.
set -eu
# shellcheck source=tests/bench/common.sh
. "$KOBJ_SOURCE/tests/bench/common.sh"

# SET PATH, and the thousands of instructions of NetBSD's and Linux's loaders.
compare()
{
	module=$(corpus "$1")/$2.ko
	choose_addresses "$1"
	for place in far near; do
		kernel_for "$1" "$module" $place $KERNEL_SYMBOLS >kernel
		far_count=${count:-}
		count=$(per_load kobj link --base "$base" --kernel kernel \
		    --kernel-isa arm --repeat N "$module")
	done
	"$measure" "$base" kernel "$module" >memory
	"$measure" -c "$base" kernel "$module" >callback
	read -r time copy _ <memory
	read -r _ _ peak kept <callback
	row "$1 ${2##*/}" "$count" "$3" "$4" "$(ratio "$far_count" "$count")" \
	    "$time" "$(ratio "$time" "$copy")" "$peak" "$kept"
}

{
	row module instructions 'NetBSD, k' 'Linux, k' far/near us x_memcpy \
	    'peak bytes' 'kept bytes'
	compare arm64 drivers/net/dummy 121 78
	compare arm64 fs/fuse/fuse 2158 1477
	compare arm64 fs/ext4/ext4 12921 7115
	compare arm64 drivers/gpu/drm/amd/amdgpu/amdgpu 75248 38566
	compare armel fs/ext4/ext4 13700 -
} >table
show targets 'A load and an unload, beside other loaders' <table
awk -f "$KOBJ_SOURCE/tests/bench/plot.awk" table >"$results/performance.svg"
