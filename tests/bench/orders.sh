#!/bin/sh
# What an order file and a shuffle add to a load, in instructions and in time.
set -eu
# shellcheck source=tests/bench/common.sh
. "$KOBJ_SOURCE/tests/bench/common.sh"

FUNCTIONS=100000

# The instructions and the best microseconds of a load: FLAG...
cost()
{
	set -- kobj link --base "$base" --kernel kernel "$@" --repeat
	per_load "$@" N module
	"$@" 50 module 2>&1 >/dev/null | awk '/^best of/ { print $5 }'
}

# The module is there. The order has the names on the standard input: LABEL
compare()
{
	awk 'BEGIN { srand(1) } { print rand(), $0 }' | sort |
	    cut -d ' ' -f 2 >order
	kernel_for amd64 module near >kernel
	{
		cost
		cost --order order
		cost --shuffle 1
	} | paste -s | awk -v OFS='\t' -v label="$1" '
	    function ratio(a, b) { return sprintf("%.2f", a / b) }
	    { print label, $1, ratio($3, $1), ratio($5, $1), $2,
		ratio($4, $2), ratio($6, $2) }'
}

# generate LABEL NAME LINE: a section for each function, which & numbers.
generate()
{
	seq $FUNCTIONS | sed "s/.*/.section .text.f&, \"ax\"; $3/" |
	    as --defsym entry=0 -o module
	seq $FUNCTIONS | sed "s/.*/$2/" | compare "$1"
}

# real LABEL FILE
real()
{
	cp "$2" module
	llvm-nm-19 -Uj module | compare "$1"
}

choose_addresses amd64
{
	row functions instructions ordered shuffled us ordered shuffled
	generate 'global, 16 bytes' 'f&' \
	    '.globl f&; f&: call import; .nops 10; ret'
	generate 'local, 1 byte' 'f&' 'f&: ret'
	generate 'nameless, 1 byte' '.text.f&' ret
	for machine; do
		[ "${machine%%=*}" != host ] || real zlib "${machine#*=}"
	done
} >table
show orders 'A load with an order or a shuffle, as a multiple of a plain one' \
    <table
