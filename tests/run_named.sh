#!/bin/sh
# Run those cases of some built programs whose names begin or end with a word.
# The other programs of the suite need not have been built.
#
# usage: run_named.sh WORD PROGRAM...
set -eu
word=$1
shift
tests=$KOBJ_BUILD/tests
kyuafile=$tests/Kyuafile.named
filters=
printf 'syntax(2)\n' >"$kyuafile"
for program; do
	directory=${program%/*}
	directory=${directory##*/}
	if ! grep -q "\"$directory/" "$kyuafile"; then
		echo "include(\"$directory/Kyuafile.named\")" >>"$kyuafile"
		printf 'syntax(2)\ntest_suite("kobj")\n' \
		    >"$tests/$directory/Kyuafile.named"
	fi
	echo "atf_test_program{name=\"${program##*/}\"}" \
	    >>"$tests/$directory/Kyuafile.named"
	cases=$("$program" -l)
	for name in $(echo "$cases" | sed -n 's/^ident: //p'); do
		case $name in
		"$word" | "$word"_* | *_"$word")
			filters="$filters $directory/${program##*/}:$name"
			;;
		esac
	done
done
if [ -z "$filters" ]; then
	echo "no case is named after $word" >&2
	exit 1
fi
# shellcheck disable=SC2086 # a list of words
exec "$(dirname "$0")/run.sh" "$tests" -k "$kyuafile" $filters
