# shellcheck shell=sh
# A seeded sample of each set that `make conformance` runs whole, both as it
# is and prelinked.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/../link/common.sh"

sample()
{
	atf_check -o match:"^total  *$((2 * $2)) " -e ignore env JUDGE="$judge" \
	    "$KOBJ_SOURCE/tests/conformance/run.sh" -b -n "$2" "$1"
}

atf_init_test_cases()
{
	while read -r name objects _; do
		case $name:$objects in
		\#*) continue ;;
		*:built/*) size=3 ;;
		*) size=25 ;;
		esac
		add "$(echo "$name" | tr -- '-.+' __x)" sample "$name" "$size"
		# The first run downloads the set.
		eval "${test_case}_head() { atf_set timeout 1800; }"
	done <<-END
	$(cat "$KOBJ_SOURCE"/tests/cpu/*/sets.txt)
	END
}
