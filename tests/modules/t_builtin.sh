# The modules that are built into the kernel.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

# Without the console module, what modules print is dropped.
disable_and_force() {
	session <<'END'
prints 'driver builtin - 0 -' row console
refuses 'File exists' modload console

modunload console
prints 'driver builtin f -1 -' row console
refuses 'already disabled' modunload console
modload base
events ''

refuses 'Operation not permitted' modload console
refuses 'console is disabled' modload talker
modload -f console
prints 'driver builtin - 0 -' row console
modunload base
events 'fini base'
nothing_left
END
}

busy() {
	session <<'END'
modload talker
prints 1 references console
refuses 'in use by talker' modunload console
modunload talker
prints 0 references console
refuses 'Device busy' modunload kmem
prints 'misc builtin - 0 -' row kmem
END
}

atf_init_test_cases() {
	cases disable_and_force "$EVERY"
	cases busy "$EVERY"
}
