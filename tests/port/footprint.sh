#!/bin/sh
# Measure the loader with the ARM handler at -Os: all of it for a StrongARM, and
# the small builds for a Cortex-M3. This fails if a figure is over its limit.
# The limits of size only go down: it also fails if one has become slack.
#
# usage: footprint.sh text|small|tiny|stack|flash-stack...
set -eu

TEXT_LIMIT=62400
SMALL_LIMIT=12500
TINY_LIMIT=8850
STACK_LIMIT=1536
FLASH_STACK_LIMIT=2176

# shellcheck source=tests/port/compilers.sh
. "$KOBJ_SOURCE/tests/port/compilers.sh"

text()
{
	arm-linux-gnueabi-size -A ./*.o | awk '
	    $2 == ":" { file = substr($1, 3); size = 0 }
	    $1 ~ /^\.text/ { size += $2 }
	    $1 == "Total" { print size, file; total += size }
	    END { print total, "total" }'
}

# What a firmware keeps that loads, runs and unloads a module: MACRO
linked()
{
	mkdir "$1"
	(cd "$1" && compile_loader gcc arm -Os -mcpu=cortex-m3 -mthumb -D"$1" \
	    -fno-stack-protector -ffunction-sections -fdata-sections)
	arm-linux-gnueabi-ld --gc-sections --unresolved-symbols=ignore-all \
	    -e kld_load -u kld_affix -u kld_construct -u kld_destruct \
	    -u kld_lookup_in -u kld_unload -o "$1/linked" "$1"/*.o
	arm-linux-gnueabi-size -A "$1/linked" | awk '
	    $1 ~ /^\.(text|rodata|data)/ { print $2, $1; total += $2 }
	    END { print total, "total" }'
}

stack()
{
	awk -v without="$1" -f "$KOBJ_SOURCE/tests/port/stack.awk" ./*.ci
}

# Show the table, and judge its last line: NAME LIMIT
judge()
{
	cat table
	total=$(sed -n '$s/ total$//p' table)
	echo "$1: $total bytes; the limit is $2"
	[ "$total" -le "$2" ] || status=1
}

# The same, for a limit that must stay within a fiftieth of its figure.
ratchet()
{
	judge "$@"
	if [ $((total + total / 50)) -lt "$2" ]; then
		echo "$1: lower the limit in footprint.sh"
		status=1
	fi
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
compile_loader gcc arm -Os -fcallgraph-info=su
status=0
for figure; do
	case $figure in
	text)
		text >table
		ratchet text $TEXT_LIMIT
		;;
	small)
		linked KLD_SMALL >table
		ratchet KLD_SMALL $SMALL_LIMIT
		;;
	tiny)
		linked KLD_TINY >table
		ratchet KLD_TINY $TINY_LIMIT
		;;
	stack)
		stack /flash/ >table
		judge stack $STACK_LIMIT
		;;
	flash-stack)
		stack '' >table
		judge 'stack with flash' $FLASH_STACK_LIMIT
		;;
	*) exit 2 ;;
	esac
done
exit $status
