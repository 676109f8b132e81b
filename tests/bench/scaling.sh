#!/bin/sh
# What ten times as much of one thing costs.
set -eu
# shellcheck source=tests/bench/common.sh
. "$KOBJ_SOURCE/tests/bench/common.sh"

# Instructions to load so many copies of a line: COUNT near|far LINE
cost()
{
	awk -v count="$1" -v line="$3" 'BEGIN {
		for (i = 0; i < count; i++)
			printf line "\n", i, i
	}' | aarch64-linux-gnu-as -o module
	kernel_for arm64 module "$2" >kernel
	per_load kobj link --base "$base" --kernel kernel --kernel-isa arm \
	    --repeat N module
}

scale()
{
	few=$(cost 10000 "$2" "$3")
	many=$(cost 100000 "$2" "$3")
	row "$1" "$few" "$many" "$(ratio "$many" "$few")"
}

choose_addresses arm64
{
	row of 10,000 100,000 ratio
	scale sections near '.section .text.f%d, "ax"; f%d: bl import'
	scale symbols near '.globl f%d; f%d: ret'
	scale relocations near 'bl import'
	scale stubs far 'bl import%d'
} >table
show scaling 'Instructions for ten times the input' <table
