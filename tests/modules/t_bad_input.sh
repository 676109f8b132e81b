# Each error names its cause, and the kernel runs on with nothing leaked.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

damaged_files() {
	session <<'END'
good=$(file_of far)
rejected() {
	refuses "bad.kmod: $1" modload bad.kmod
	prints "$memory" kobj call kmem_available
}
# flip OFFSET BITS...: bad.kmod is the good one but for those bits.
flip() {
	cp "$good" bad.kmod
	while [ $# -gt 0 ]; do
		byte=$(od -An -tu1 -j"$1" -N1 "$good")
		printf "\\$(printf %o $((byte ^ $2)))" |
		    dd of=bad.kmod bs=1 seek="$1" conv=notrunc 2>/dev/null
		shift 2
	done
}
: >bad.kmod; rejected 'not an ELF file'
cp script bad.kmod; rejected 'not an ELF file'
flip 4 3; rejected 'wrong ELF class'
flip 16 2 17 2; rejected 'not a relocatable object'
flip 18 1 19 1; rejected 'built for the wrong CPU'
size=$(wc -c <"$good")
for length in 30 100 $((size / 2)) $((size - 1)); do
	head -c $length "$good" >bad.kmod
	rejected 'the file is truncated'
done

# header FILE OFFSET COUNT: those bytes, sorted so that byte order is no matter.
header() {
	od -An -j "$2" -N "$3" -tx1 "$1" | tr ' ' '\n' | sort | xargs
}
for foreign in "$suite"/*/far/far.kmod; do
	if [ "$(header "$foreign" 18 2)" != "$(header "$good" 18 2)" ]; then
		refuses 'wrong CPU' modload "$foreign"
	elif [ "$(header "$foreign" 4 1)" != "$(header "$good" 4 1)" ]; then
		refuses 'wrong ELF class' modload "$foreign"
	elif [ "$(header "$foreign" 5 1)" != "$(header "$good" 5 1)" ]; then
		refuses 'wrong byte order' modload "$foreign"
	fi
done
nothing_left
modload far
prints 0 kobj call far_calls
END
}

unloadable_objects() {
	session <<'END'
modload base
modload -f symbols
before=$(kobj call kmem_available)

refuses '\.data\+0x0: R_[A-Z0-9_]+ against ostype: this type is for' \
    modload -f unknown
refuses 'duplicate symbol base_depth: .*base' modload -f duplicate
refuses '\.tdata .*thread-local' modload -f tls
refuses 'no memory for the module' modload -f huge
refuses 'returned error 6 ' modload -i error=6 k_helper
# The module symbols has two of these, but one is hidden and one is static.
refuses '3 symbols are missing' modload -f missing
for symbol in first_missing hidden_function local_variable; do
	grep -Eq "\.data\+0x.*: R_.* against $symbol: undefined" message
done

prints "$before" kobj call kmem_available
prints 0 kobj call check_symbols
modunload symbols base
nothing_left
END
}

narrow_field() {
	session <<'END'
refuses '\.data\+0x0: R_.*(16|WORD) against ostype: .* out of range' modload -f narrow
nothing_left
END
}

no_memory() {
	session <<'END'
modload -f hog
# Memory comes back a page at a time, and a module has text, rodata and tables.
[ "$(kobj call starve 2>errors)" -ge 3 ]
grep -q 'no memory' errors
prints 2 kobj call left_depth
modunload left base hog
nothing_left
END
}

atf_init_test_cases() {
	cases damaged_files "$EVERY"
	cases unloadable_objects "$EVERY"
	cases narrow_field "$(having narrow)"
	cases no_memory "$EVERY"
}
