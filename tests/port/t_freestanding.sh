# The loader's files build anywhere, and need only what the manual says.

# shellcheck source=tests/port/compilers.sh
. "$KOBJ_SOURCE/tests/port/compilers.sh"

builds()
{
	supplied_by_kernel >allowed
	for level in -O2 -Os; do
		compile_loader "$1" "$2" "$level" || atf_fail "at $level"
		check_undefined_symbols allowed
	done
}

atf_init_test_cases()
{
	add_case_per_compiler builds
}
