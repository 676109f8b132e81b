#!/bin/sh
# Pack the modules of Debian's kernels in every way. Fail if an image changes,
# or if CREL's average size is past its target.
#
# usage: corpus.sh SAME [STRIDE]
#	SAME	the program built from same.c
#	STRIDE	take only one module in so many (default: 1)
set -eu
same=$1 stride=${2:-1}
fetch=${KOBJ_SOURCE:-$(dirname "$0")/../..}/tests/corpus/fetch.sh
status=0

for goal in armel:2.3 armhf:2.3 arm64:2.9 amd64:2.1; do
	set=${goal%:*} limit=${goal#*:}
	directory=$("$fetch" "$set")
	report=$(find "$directory" -name '*.ko' | LC_ALL=C sort |
	    awk -v stride="$stride" 'NR % stride == 0' | "$same") || status=1
	printf '%s: %s\n' "$set" "$report"
	if ! printf '%s\n' "$report" | awk -v limit="$limit" \
	    '$1 == "crel" { met = $2 <= limit } END { exit !met }'; then
		echo "$set: CREL is not within $limit bytes a relocation" >&2
		status=1
	fi
done
exit $status
