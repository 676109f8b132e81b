# The loader's folders depend one way, and each file says what it needs.

atf_test_case folders_depend_one_way
folders_depend_one_way_body()
{
	# shellcheck disable=SC2016 # the marks are Markdown's
	sed -n '/^| Folder/,/^$/s/^| `\([a-z]*\)`.*/\1/p' \
	    "$KOBJ_SOURCE/docs/architecture.md" >order
	(cd "$KOBJ_SOURCE/sys/kobj" && ls -d -- */) | tr -d / >folders
	atf_check -o file:folders sort order
	(cd "$KOBJ_SOURCE/sys/kobj" && grep -o '#include "\.\./[a-z]*/' ./*/*) \
	    >includes
	atf_check test -s includes
	# shellcheck disable=SC2016 # for awk
	atf_check awk -F / 'NR == FNR { rank[$0] = NR; next }
	    rank[$4] >= rank[$2]' order includes
}

atf_test_case files_compile_alone
files_compile_alone_body()
{
	atf_check cc -std=c11 -ffreestanding -fsyntax-only -Wall -Werror \
	    -I"$KOBJ_SOURCE/sys/include" -I"$KOBJ_SOURCE/arch/arm" \
	    "$KOBJ_SOURCE"/sys/kobj/*/*.c
}

atf_init_test_cases()
{
	atf_add_test_case folders_depend_one_way
	atf_add_test_case files_compile_alone
}
