# Checks for the scripts that run under kobj run.

fail() {
	printf '%s\n' "$*" >&2
	exit 1
}

# prints TEXT COMMAND...
prints() {
	wanted=$1
	shift
	got=$("$@") || fail "$* failed"
	[ "$got" = "$wanted" ] || fail "$* printed '$got', not '$wanted'"
}

# refuses PATTERN COMMAND...: it exits 1, and its message matches.
refuses() {
	pattern=$1
	shift
	status=0
	"$@" 2>message || status=$?
	[ $status -eq 1 ] || fail "$* exited $status: $(cat message)"
	grep -Eq -- "$pattern" message || fail "$* said: $(cat message)"
}

# logged PATTERN
logged() {
	kobj dmesg | grep -Eq -- "$1" || fail "no '$1' in: $(kobj dmesg)"
}

# The emulator is the first child of kobj run, which is this shell's parent.
emulator_pid() {
	cut -d' ' -f1 "/proc/$PPID/task/$PPID/children"
}
