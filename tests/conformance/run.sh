#!/bin/sh
# Compare kobj link with the linkers on sets of real objects, and count the
# objects in each class. $JUDGE is the judge, and kobj is on the PATH.
#
# A line of tests/cpu/CPU/sets.txt has a set's name, its objects, and the
# judge's options. The objects are a directory of a corpus, or built/NAME: zlib
# and libiberty, built by the compiler that the CPU's cpu.sh gives that name.
#
# usage: run.sh [-b | -p] [-n SAMPLE] [-s SEED] [SET]...
#	-b	judge each object both as it is and prelinked
#	-p	prelink each object first
set -eu
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tools/setup/common.sh
. "$here/../../tools/setup/common.sh"

sample=
seed=1
forms=plain
while getopts bn:ps: option; do
	case $option in
	b) forms='plain prelinked' ;;
	n) sample=$OPTARG ;;
	p) forms=prelinked ;;
	s) seed=$OPTARG ;;
	*) exit 2 ;;
	esac
done
shift $((OPTIND - 1))

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
cd "$work"

corpus()
{
	"$here/../corpus/fetch.sh" "$1"
}

# The files of libiberty that its Makefile builds for every system.
list_sources()
{
	sources=$(corpus sources)
	printf '%s\n' "$sources"/zlib/*.c
	sed -n '/^REQUIRED_OFILES/,/^$/p' "$sources/libiberty/Makefile.in" |
	    grep -o '\./[a-z0-9_-]\{1,\}' |
	    sed "s|.\(.*\)|$sources/libiberty\1.c|"
}

take_sample()
{
	LC_ALL=C sort | if [ -n "$sample" ]; then
		awk -v x="$seed" '{ print x = x * 48271 % 2147483647, $0 }' |
		    sort -n | sed "s/^[^ ]* //; $((sample + 1)),\$d"
	else
		cat
	fi
}

in_parallel()
{
	tr '\n' '\0' | xargs -0 -P "$(nproc)" "$@"
}

list_objects()
{
	case $1 in
	built/*)
		say "$set: compiling zlib and libiberty"
		mkdir "$set"
		list_sources | take_sample |
		    (cd "$set" &&
		    in_parallel -n 8 "$here/compile.sh" "$cpu" "${1#*/}")
		find "$work/$set" -name '*.o'
		;;
	*)
		root=$(corpus "${1%%/*}")
		find "${root%/*}/$1" -name '*.o' -o -name '*.ko' | take_sample
		;;
	esac
}

# Each batch has a directory of its own. Its failures show in the tally.
judge_objects()
{
	# shellcheck disable=SC2016 # expanded by the inner shell
	in_parallel -n 32 sh -c 'cd "$(mktemp -dp .)" && "$JUDGE" "$@"
	    rm -r "$PWD"' sh "$@"
}

row()
{
	awk -v set="$1" -v total="$2" -f "$here/tally.awk"
}

all=$(sed '/^#/d; s/\t.*//' "$here"/../cpu/*/sets.txt)
# shellcheck disable=SC2086 # a list of words
[ $# -gt 0 ] || set -- $all

status=0
sum=0
row '' 0 </dev/null
for set; do
	line=$(cd "$here/../cpu" &&
	    awk -v set="$set" '$1 == set { print FILENAME, $0 }' ./*/sets.txt)
	[ -n "$line" ] || die "no set is named '$set'; the sets are:
$all"
	read -r file _ objects options <<-END
	$line
	END
	cpu=$(basename "${file%/*}")
	list_objects "$objects" >list
	total=$(wc -l <list)
	for form in $forms; do
		[ "$form" = plain ] && prelink='' || prelink=--prelink
		sum=$((sum + total))
		# shellcheck disable=SC2086 # a list of words
		judge_objects $options $prelink <list | tee -a verdicts |
		    row "$set" "$total" || status=1
	done
done
row total "$sum" <verdicts 2>/dev/null || status=1
exit $status
