#!/bin/sh
# Print, as Markdown, the pages that hot code and data span, and the
# instruction-cache misses of each order. A workload is profiled on one input
# and traced on another, once; each order is then a replay of that trace.
#
# usage: measure.sh DIRECTORY	(as build.sh left it, with trace and replay)
set -eu
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tools/setup/common.sh
. "$here/../../../tools/setup/common.sh"
scripts=$here/../../../tools/profile
cd "$1"

workloads=${WORKLOADS:-'symbols-index symbols-journal symbols-group lua-rules
    lua-words sqlite-ledger sqlite-report'}
placements=16

# under HALF VALGRIND_OPTION...: run the workload, in the same surroundings.
under()
{
	half=$1 name=${workload#*-}
	shift
	set -- env -i "$(command -v valgrind)" -q "$@" "./$program"
	case $program in
	lua) "$@" - "$half" <"$here/lua/$name.lua" ;;
	sqlite) awk -v half="$half" -f "$here/sqlite/$name.awk" | "$@" ;;
	*) "$@" "$name" "$half" ;;
	esac >"$workload.out"
}

# The replay of what did not move must agree with cachegrind to 4%. It counts
# a little more: to cachegrind, an instruction in two lines misses only once.
check_replay()
{
	: | ./replay "$1" 1 | while read -r cache replayed; do
		under 1 --tool=cachegrind --cache-sim=yes --I1="$cache" \
		    --log-file=log --cachegrind-out-file=counts
		counted=$(awk '/^summary:/ { print $3 }' counts)
		say "$workload $cache: cachegrind $counted, replay $replayed"
		[ $((25 * (counted - replayed) / counted)) -eq 0 ] ||
		    die 'the replay is wrong'
	done
}

record()
{
	# The module's sections in the program, as rows of a map of kobj's.
	awk -v OFS='\t' -v prefix="$program.o:(" 'index($5, prefix ".text") == 1 {
		print "section", "0x" $1, "0x" $3, 0,
		    substr($5, length(prefix) + 1, length($5) - length(prefix) - 1)
	}' "$program.lld" >"$program.map"
	under 0 --tool=callgrind --dump-instr=yes --dump-line=no \
	    --collect-jumps=yes --compress-pos=no --callgrind-out-file=counts
	awk -f "$scripts/map.awk" -f "$scripts/callgrind.awk" "$program.map" \
	    counts | LC_ALL=C sort >"$workload.profile"
	grep -v ' +' "$workload.profile" >"$workload.calls"
	under 1 --tool=lackey --basic-counts=no --trace-mem=yes --log-fd=3 3>&1 |
	    ./trace >partial
	check_replay partial
	mv partial "$workload.trace"
}

# lld_order ALGORITHM: lld wants symbols, and shows its order in a map.
lld_order()
{
	sed -E '/^- /d; s/\.text\.unlikely\.([^ ]*)/\1.cold/g
	    s/\.text\.(startup\.)?//g' "$workload.calls" >lld.calls
	ld.lld-19 -e main --unresolved-symbols=ignore-all -o lld.out \
	    --Map=lld.map --call-graph-ordering-file=lld.calls \
	    --call-graph-profile-sort="$1" "$program.o"
	sed -n 's/.*:(\(\.text.*\))$/\1/p' lld.map
}

# misses ORDER <ORDER_FILE
misses()
{
	cat >"$workload.$1.order"
	kobj link --order "$workload.$1.order" "$program.o" >ordered.map
	awk 'NR == FNR { to[$5] = $2; next } $5 in to { print $2, $3, to[$5] }' \
	    ordered.map "$program.map" |
	    ./replay "$workload.trace" $placements >"$workload.$1.misses"
}

echo '| Workload | Hot code | Pages before | After | Hot data | Pages before | After |'
echo '|---|--:|--:|--:|--:|--:|--:|'
for workload in $workloads; do
	program=${workload%-*}
	[ -e "$workload.trace" ] || record
	echo '*' | misses input
	lld_order hfsort | misses hfsort
	lld_order cdsort | misses cdsort
	kobj order --profile "$workload.calls" "$program.o" >computed 2>log
	misses calls <computed
	kobj order --profile "$workload.profile" --plot "$workload.svg" \
	    "$program.o" >computed 2>log
	misses full <computed
	awk -v row="| $workload" '/^hot code/ { row = row " | " $3 }
	    /^(before|after):/ { row = row " | " $2 }
	    /^hot .*data/ { sub(/.*: /, ""); bytes += $1; from += $9; to += $11 }
	    END { print row " | " bytes " | " from " | " to " |" }' log
done
echo
for workload in $workloads; do
	for order in input hfsort cdsort calls full; do
		sed "s/^/$workload /" "$workload.$order.misses"
	done
done | awk -f "$here/table.awk"
