# More checks for the scripts that run under kobj run. They follow inside.sh.
# shellcheck disable=SC2154 # common.sh exports these

memory=$(kobj call kmem_available)
heard=0

loaded() {
	modstat | awk 'NR > 1 && $3 != "builtin" { print $1 }' | xargs
}

nothing_left() {
	prints '' loaded
	prints "$memory" kobj call kmem_available
}

# row NAME: what modstat says of a module, less its name and size.
row() {
	modstat "$1" | awk 'NR == 2 { print $2, $3, $4, $5, $7 }'
}

references() {
	row "$1" | cut -d' ' -f4
}

# events LINES [PATTERN]: what is new on the console, with commas between the
# lines. Only those that match count; by default, those of init and fini.
events() {
	kobj dmesg >console
	tail -n +$((heard + 1)) console |
	    grep -E "${2-^(init|fini) }" >news || :
	prints "$1" paste -s -d, news
	heard=$(wc -l <console)
}

file_of() {
	printf '%s\n' "$modules/$1/$1.kmod"
}

# stubs MODULE: the destination of each, sorted.
stubs() {
	modstat --map "$1" | awk '$1 == "stub" { print $5 }' | sort | xargs
}

# address_of MODULE NAME: of a section or a stub.
address_of() {
	modstat --map "$1" | awk -v name="$2" '$5 == name { print $2; exit }'
}

# as_loaded SECTION: prelinking joins .text.NAME into .text, and so on.
as_loaded() {
	[ "$form" = prelinked ] && echo "${1%.*}" || echo "$1"
}

# layout MODULE: the names of its sections that are not empty, by address.
layout() {
	modstat --map "$1" | awk '$1 == "section" && $3 != "0x0" { print $5 }'
}

# shuffle SEED: the same in every awk.
shuffle() {
	awk -v seed="$1" '{
		seed = (seed * 48271 + 11) % 2147483647
		print seed * 48271 % 2147483647, $0
	}' | sort -n | cut -d' ' -f2-
}

# lies_in_order MODULE FILE: its functions' sections lie as the file lists them.
lies_in_order() {
	grep '^\.text\.' "$2" >listed
	layout "$1" | grep '^\.text\.' | diff listed - || fail "$1 is misplaced"
}
