# Branches that only assembly has, through stubs that are really run.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

branches() {
	both_distances <<'END'
modload -f branches
prints 7 kobj call short_branch
prints strlen stubs branches
modunload branches
nothing_left
END
}

atf_init_test_cases() {
	cases branches sh4
}
