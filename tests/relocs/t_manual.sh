# shellcheck shell=sh
# Each CPU has a page. If its table is stale, run `make relocation-tables`.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/../link/common.sh"

table_is_current()
{
	page=$KOBJ_SOURCE/docs/cpus/$cpu.md
	atf_check -o file:"$page" "$KOBJ_SOURCE/tests/relocs/manual.sh" "$page"
}

atf_init_test_cases()
{
	add_on "$CPUS" table_is_current
}
