# A short pass of each fuzzer, from its seeds and with a fixed random seed.

# usage: fuzz NAME RUNS
fuzz() {
	atf_check -e "match:number_of_executed_units: $2" \
	    "$(atf_get_srcdir)/run.sh" "$(atf_get_srcdir)" "$1" . \
	    -seed=1 -runs="$2" -reload=0
}

atf_test_case loader
loader_body() { fuzz loader 40000; }

atf_test_case order
order_body() { fuzz order 5000; }

atf_test_case profile
profile_body() { fuzz profile 5000; }

atf_test_case prelink
prelink_body() { fuzz prelink 10000; }

atf_test_case symbols
symbols_body() { fuzz symbols 20000; }

atf_test_case exports
exports_body() { fuzz exports 20000; }

atf_test_case pack
pack_body() { fuzz pack 20000; }

atf_test_case request
request_body() { fuzz request 100000; }

atf_test_case flash
flash_body() { fuzz flash 5000; }

atf_init_test_cases() {
	for name in loader order profile symbols exports pack prelink request \
	    flash; do
		atf_add_test_case "$name"
	done
}
