#!/bin/sh
# Whole commands, as users call them, and kobj link beside the linkers.
set -eu
# shellcheck source=tests/bench/common.sh
. "$KOBJ_SOURCE/tests/bench/common.sh"

# The least milliseconds of a command.
milliseconds()
{
	hyperfine --shell=none --warmup 2 --runs 20 --export-csv times \
	    --command-name command "$*" >/dev/null 2>&1
	least_milliseconds
}

# Each is told of the imports alone, and writes the result where it can.
commands()
{
	cp "$2" module.o
	kernel_for arm64 module.o near >kernel
	awk '{ print $3 " = 0x" $1 ";" }' kernel >imports.ld
	awk '{ print "--abs=" $3 "=0x" $1 }' kernel >imports.jit
	link="-e0 -Ttext=$base -o image imports.ld module.o"
	ours=$(milliseconds kobj link --base "$base" --kernel kernel \
	    --output image module.o)
	ld=$(milliseconds aarch64-linux-gnu-ld "$link")
	lld=$(milliseconds ld.lld-19 "$link")
	jit=$(milliseconds llvm-jitlink-19 --noexec --entry=__this_module \
	    --slab-allocate=64Mb --slab-address="$base" --slab-page-size=4096 \
	    @imports.jit module.o)
	best=$(printf '%s\n' "$ld" "$lld" "$jit" | sort -n | head -n 1)
	pack=$(milliseconds kobj pack --drop-signature --output packed module.o)
	order=$(milliseconds kobj order module.o)
	row "$1, ${2##*/}" "$ours" "$ld" "$lld" "$jit" \
	    "$(ratio "$best" "$ours")" "$pack" "$order"
}

choose_addresses arm64
by_size arm64 >modules
{
	row 'arm64 module' 'kobj link' ld lld llvm-jitlink 'times faster' \
	    'kobj pack' 'kobj order'
	commands median "$(median <modules)"
	commands largest "$(tail -n 1 modules)"
} >table
show commands 'Milliseconds of whole commands' <table
