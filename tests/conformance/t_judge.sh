# shellcheck shell=sh
# The comparison can fail: put a faulty kobj before the real one on the PATH.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/../link/common.sh"

# faulty_kobj SCRIPT: it runs after the real one.
faulty_kobj()
{
	mkdir bin
	{
		echo '#!/bin/sh'
		echo "\"$(command -v kobj)\" \"\$@\" || exit"
		printf '%s\n' "$1"
	} >bin/kobj
	chmod +x bin/kobj
	PATH=$PWD/bin:$PATH
}

# Code, a literal, a stub, a GOT slot and data, as far as the CPU has them.
subject()
{
	{
		printf '%s\n' "$far_code"
		echo '.data; .dc.a v + 1'
	} | assemble
	atf_check -o ignore "$judge" --far m.o
}

# Change a bit in each byte that is not zero, and in two bytes of padding.
any_wrong_byte()
{
	subject
	cmp -l image /dev/zero 2>/dev/null | awk '{ print $1 - 1 }' >offsets
	atf_check test "$(wc -l <offsets)" -ge 10
	# shellcheck disable=SC2016 # expanded by the script
	faulty_kobj '
		byte=$(od -An -j "$OFFSET" -N 1 -tu1 image)
		printf "\\$(printf %o $((byte ^ 1 << OFFSET * 3 % 8)))" |
		    dd of=image bs=1 seek="$OFFSET" conv=notrunc status=none'
	for OFFSET in $(cat offsets) 100 $(($(wc -c <image) - 1)); do
		export OFFSET
		"$judge" --far m.o | grep ^MISMATCH ||
		    atf_fail "a fault at offset $OFFSET passed"
	done
}

unmended_erratum()
{
	echo '.org 0xffc; adrp x0, v' | assemble
	judged erratum --a53
	faulty_kobj "\"$(command -v kobj)\" link --base $base \\
	    --kernel kernel.map --output image object.o >/dev/null"
	atf_check -s exit:1 -o match:'not mended' \
	    "$judge" --base $base --a53 m.o
}

short_image()
{
	subject
	faulty_kobj 'truncate -s 100 image'
	atf_check -s exit:1 -o match:'outside the image' "$judge" m.o
}

missing_section()
{
	subject
	faulty_kobj 'sed -i /data/d stdout'
	atf_check -s exit:1 -o match:'\.data has no row' "$judge" m.o
}

false_refusal()
{
	subject
	faulty_kobj 'echo thread-local IFUNC >&2; exit 1'
	atf_check -s exit:1 -o match:'kobj link failed' "$judge" m.o
}

# run_fails PATTERN JUDGE
run_fails()
{
	atf_check -s exit:1 -o match:'^total .* 2$' -e "$1" env JUDGE="$2" \
	    "$KOBJ_SOURCE/tests/conformance/run.sh" -n 2 amd64-pic
}

run_reports_a_mismatch()
{
	faulty_kobj 'printf wrong | dd of=image conv=notrunc status=none'
	run_fails match:'kobj has 77' "$judge"
}

run_reports_a_silent_judge()
{
	run_fails ignore true
}

atf_init_test_cases()
{
	add_on "$CPUS" any_wrong_byte
	add_on arm short_image missing_section false_refusal
	add_on aarch64 unmended_erratum
	add run_reports_a_mismatch
	add run_reports_a_silent_judge
}
