#!/bin/sh
# Remove checks of the loader one at a time, and see that a test fails for each.
# A copy of the tree is built once, and $MUTANT then says which check is out.
#
# usage: mutants.sh WORK COUNT SEED SUITE...
set -eu
work=$1 count=$2 seed=$3
shift 3
rm -rf "$work"
mkdir -p "$work"
cp -R Makefile arch docs sys tests tools "$work"
cd "$work"

: >checks
for file in sys/kobj/*.[ch] sys/kobj/*/*.[ch] arch/*/*.[ch]; do
	awk -v list=checks -f tests/coverage/checks.awk "$file" >changed
	mv changed "$file"
done
cat >>sys/include/kobj/types.h <<'END'
#ifndef KEPT
#ifdef MUTANTS
#include <stdlib.h>
static int mutant;
__attribute__((constructor)) static void
choose_mutant(void)
{
	mutant = getenv("MUTANT") ? atoi(getenv("MUTANT")) : 0;
}
#define KEPT(number) (mutant != (number))
#else
#define KEPT(number) 1
#endif
#endif
END
export KOBJ_SOURCE="$PWD" KOBJ_BUILD="$PWD/build" PATH="$PWD/build/bin:$PATH"
$MAKE -s -j"$(nproc)" BUILD=build STRICT='-std=c11 -w' CPPFLAGS=-DMUTANTS \
    BUILT_MACHINES=host test-programs

# Print the first test to fail with a check removed. A hang is a failure too.
first_failure() {
	mutant=$1
	shift
	for suite; do
		for program in "build/tests/$suite"/t_*; do
			program=${program#build/tests/}
			MUTANT=$mutant timeout 600 tests/run.sh build/tests \
			    "$program" >log 2>&1 </dev/null && continue
			grep -v passed log | grep -m 1 -o '^[^ ]*  ->' ||
			    echo "$program"
			return
		done
	done
}

failure=$(first_failure 0 "$@")
if [ -n "$failure" ]; then
	echo "$0: with no check removed, a test fails: $failure" >&2
	exit 1
fi
while read -r line; do
	echo "$(echo "$seed ${line%% *}" | sha256sum | cut -c 1-16) $line"
done <checks | sort | head -n "$count" >chosen

caught=0
while read -r _ number check; do
	failure=$(first_failure "$number" "$@")
	printf '%s\n\t%s\n' "$check" "${failure:-NO TEST FAILS}"
	[ -z "$failure" ] || caught=$((caught + 1))
done <chosen
echo "$caught of $(wc -l <chosen) caught, from $(wc -l <checks) checks"
[ "$caught" -eq "$(wc -l <chosen)" ]
