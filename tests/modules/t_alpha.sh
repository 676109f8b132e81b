# Alpha's compilers call the kernel through the GOT, but assembly may branch.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

branches() {
	both_distances <<'END'
modload -f branches
prints 5 kobj call by_br
prints 5 kobj call by_bsr
modunload branches
nothing_left
END
	session --far <<'END'
modload -f branches
prints strlen stubs branches
END
}

atf_init_test_cases() {
	cases branches alpha
}
