#!/bin/sh
# Print, as Markdown, the pages that hot code spans and the instruction-cache
# misses of each order. Profiles are taken on half of a workload's input, and
# misses are counted on the other half.
#
# usage: measure.sh DIRECTORY	(as build.sh left it)
set -eu
# shellcheck source=tools/setup/common.sh
. "$(dirname "$0")/../../../tools/setup/common.sh"
record=$(cd "$(dirname "$0")/../../../tools/profile" && pwd)/record.sh
cd "$1"

module=bench/bench.kmod
workloads='index journal group'
orders='input hfsort cdsort calls full'
# Bytes, ways and bytes in a line.
caches='32768,8,64 16384,4,64 49152,12,64 8192,2,64 16384,32,32'

# lld_order ALGORITHM <CALLS: lld wants symbols, and shows its order in a map.
lld_order()
{
	sed '/^- /d; s/\.text\.\(unlikely\.\)\([^ ]*\)/\2.cold/g; s/\.text\.//g' >lld.calls
	ld.lld-19 -shared -z undefs -o lld.out --Map=lld.map \
	    --call-graph-ordering-file=lld.calls \
	    --call-graph-profile-sort="$1" --fatal-warnings $module
	sed -n 's/.*:(\(\.text.*\))$/\1/p' lld.map
}

make_orders()
{
	"$record" bench sh -c "modload -f bench && kobj call $1_symbols 0" \
	    >"$1.profile" 2>"$1.log" || die "$(cat "$1.log")"
	grep -v ' +' "$1.profile" >"$1.calls"
	echo '*' >"$1.input.order"
	lld_order hfsort <"$1.calls" >"$1.hfsort.order"
	lld_order cdsort <"$1.calls" >"$1.cdsort.order"
	kobj order --profile "$1.calls" $module >"$1.calls.order" 2>"$1.log"
	kobj order --profile "$1.profile" --plot "$1.svg" $module \
	    >"$1.full.order" 2>"$1.report"
	# Each then lists every section, so that all cost the loader alike.
	for order in $orders; do
		kobj link --order "$1.$order.order" $module >map
		awk '$5 ~ /^\.text/ && !seen[$5]++ { print $5 }' map \
		    >"$1.$order.order"
	done
}

# kernel_misses CACHE COMMANDS: from the kernel's boot to its end.
kernel_misses()
{
	rm -f counts.*
	valgrind -q --tool=cachegrind --cache-sim=yes --I1="$1" \
	    --D1=32768,8,64 --LL=8388608,16,64 --log-file=valgrind.log \
	    --trace-children=yes --trace-children-skip='*/sh' \
	    --cachegrind-out-file="$PWD/counts.%p" \
	    kobj run --timeout 0 host sh -c "$2" >result
	awk '/^cmd:/ { kernel = $2 ~ /host$/ }
	    kernel && /^summary:/ { print $3; found = 1 }
	    END { exit !found }' counts.*
}

# misses WORKLOAD ORDER CACHE: those that the call adds to the load's.
misses()
{
	load="modload -f -O $1.$2.order bench"
	idle=$(kernel_misses "$3" "$load")
	busy=$(kernel_misses "$3" "$load && kobj call $1_symbols 1")
	[ "$2" != input ] || cp result expected
	cmp -s result expected || die "$1 went wrong in the order $2"
	echo $((busy - idle))
}

echo "$(nm $module | grep -ci ' t ') functions"
echo
echo '| Workload | Hot bytes | Hot sections | Pages before | Pages after |'
echo '|---|--:|--:|--:|--:|'
for workload in $workloads; do
	make_orders "$workload"
	awk -v name="$workload" 'NR == 1 { row = $3 " | " $6 }
	    NR > 1 { row = row " | " $2 }
	    END { print "| " name " | " row " |" }' "$workload.report"
done

echo
echo '| Workload | Cache | Input | hfsort | cdsort | kobj, calls | kobj, full |'
echo '|---|---|--:|--:|--:|--:|--:|'
for workload in $workloads; do
	for cache in $caches; do
		row="| $workload | $cache |"
		for order in $orders; do
			row="$row $(misses "$workload" "$order" "$cache") |"
		done
		echo "$row"
	done
done
