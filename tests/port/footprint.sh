#!/bin/sh
# Measure the whole loader with the ARM handler, at -Os for a StrongARM.
# Fails if a figure that is asked for is over its limit.
#
# usage: footprint.sh text|stack|flash-stack...
set -eu

TEXT_LIMIT=20480
STACK_LIMIT=1536
FLASH_STACK_LIMIT=2304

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

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
compile_loader gcc arm -Os -fcallgraph-info=su
status=0
for figure; do
	case $figure in
	text)
		text >table
		judge text $TEXT_LIMIT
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
