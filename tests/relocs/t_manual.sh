# shellcheck shell=sh
# If this fails, run `make relocation-tables`.

atf_test_case tables_are_current
tables_are_current_body()
{
	page=$KOBJ_SOURCE/docs/relocations.md
	atf_check -o file:"$page" "$KOBJ_SOURCE/tests/relocs/manual.sh" "$page"
}

atf_init_test_cases()
{
	atf_add_test_case tables_are_current
}
