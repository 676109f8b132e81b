# A short pass of each fuzzer, from its seeds and with a fixed random seed.

# shellcheck source=tests/cases.sh
. "$KOBJ_SOURCE/tests/cases.sh"

# fuzz NAME RUNS
fuzz() {
	atf_check -e "match:number_of_executed_units: $2" \
	    "$(atf_get_srcdir)/run.sh" "$(atf_get_srcdir)" "$1" . \
	    -seed=1 -runs="$2" -reload=0
}

atf_init_test_cases() {
	for pass in loader:40000 order:5000 profile:5000 symbols:20000 \
	    exports:20000 pack:20000 prelink:10000 request:100000 flash:5000; do
		add "${pass%:*}" fuzz "${pass%:*}" "${pass#*:}"
	done
}
