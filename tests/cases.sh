# shellcheck shell=sh
# Naming the cases of a test program in one line each.

# add NAME [COMMAND...]: a test case that runs COMMAND, or the function NAME.
# Only under `set -e` does a check that fails in a pipeline end the case.
add()
{
	test_case=$1
	[ $# -eq 1 ] || shift
	atf_test_case "$test_case"
	eval "${test_case}_body() { set -e; $*; }"
	atf_add_test_case "$test_case"
}
