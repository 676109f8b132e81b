#!/bin/sh
# Run a built suite under kyua. Whatever did not pass, a skip too, has failed.
#
# usage: run.sh DIRECTORY [FILTER]...
set -eu
cd "$1"
shift
results=$PWD/results.db
rm -f "$results"

# One case more than there are cores, since many wait for an emulator or a timer.
kyua -v parallelism=$(($(nproc) + 1)) test --results-file "$results" "$@" |
    tee results.log
total=$(grep -c '  ->  ' results.log) || :
passed=$(grep -c '  ->  passed' results.log) || :
if [ "$passed" -ne "$total" ]; then
	kyua report --results-file "$results" --verbose \
	    --results-filter skipped,xfail,broken,failed |
	    sed '/^===> Execution context/,/^===> [^E]/{/^    /d;}'
fi
echo "$passed passed, $((total - passed)) failed"
# Kyua prints its own count only if it ran to the end.
[ "$passed" -gt 0 ] && grep -q "^$passed/$passed passed" results.log &&
    [ "$passed" -eq "$total" ]
