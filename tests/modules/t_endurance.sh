# Many loads leave memory as it began. make endurance runs these in full.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

if [ "${KOBJ_ENDURANCE-}" = full ]; then
	export host_cycles=10000 emulator_cycles=1000 crowd=1000
else
	export host_cycles=1000 emulator_cycles=20 crowd=50
fi

cycles() {
	own_modules cycler sections left base
	[ "$form" = prelinked ] || echo left_modcmd >path/left/left.order
	session --far --timeout 0 <<'END'
count=$emulator_cycles
[ "$machine" != host ] || count=$host_cycles
# A page that was lost or misplaced would move this module.
modload sections
modstat --map sections >before
modunload sections

modload -f cycler
prints "$count" kobj call cycle "$count"
modunload cycler
nothing_left
modload sections
modstat --map sections | cmp - before
END
}

random_parents() {
	awk -v count="$crowd" 'BEGIN {
		for (n = seed = 1; n <= count; n++) {
			seed = seed * 48271 % 2147483647
			printf "n%04d n%04d\n", n, seed % n
		}
	}'
}

# Each step takes, at random, a module that no other still needs.
legal_order() {
	awk -v seed=7 '{ parent[name[NR] = $1] = $2; users[$2]++ }
	END {
		for (n = 1; n <= NR; n++)
			if (!users[name[n]])
				free[count++] = name[n]
		while (count > 0) {
			seed = seed * 48271 % 2147483647
			pick = seed % count
			print gone = free[pick]
			free[pick] = free[--count]
			if ((gone in parent) && --users[parent[gone]] == 0)
				free[count++] = parent[gone]
		}
	}' parents
}

all_at_once() {
	random_parents >parents
	make_family parents
	legal_order >unloads
	case $machine in
	shark | vax) counting=--count ;;
	*) counting= ;;
	esac
	session $counting <<'END'
modload n0000
while read -r name parent; do
	modload "$name"
done <parents 2>costs
prints $((crowd + 1)) eval 'loaded | wc -w'
tail -n 20 parents | while read -r name parent; do
	prints $(($(kobj call "${parent}_depth") + 1)) kobj call "${name}_depth"
done
xargs modunload <unloads
nothing_left
END
	[ -n "$counting" ] || return 0
	awk '/instructions$/ { print $3 }' costs >counts
	atf_check_equal "$crowd" "$(wc -l <counts)"
	first=$(head -n 1 counts) last=$(tail -n 1 counts)
	echo "instructions: first $first, last $last," \
	    "most $(sort -n counts | tail -n 1)"
	atf_check test "$last" -le $((2 * first))
}

atf_init_test_cases() {
	for behaviour in cycles all_at_once; do
		cases $behaviour "$EVERY"
		for target in $EVERY; do
			eval "${behaviour}_${target}_head() {
				atf_set timeout 3600
			}"
		done
	done
}
