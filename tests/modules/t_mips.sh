# Jumps into position-independent code, which needs its own address in $t9.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

jump_to_pic() {
	both_distances <<'END'
for form in plain prelinked; do
	for name in pic_callee pic_caller pic_mixed; do
		cp "$(file_of $name)" $name.o
		[ $form = plain ] ||
		    kobj pack --prelink --output $name.o "$(file_of $name)"
	done
	modload -f pic_mixed.o
	prints 42 kobj call jump_to_pic
	prints 1 sh -c 'modstat --map pic_mixed | grep -c ^stub'
	modunload pic_mixed

	modload -f pic_callee.o
	modload -f pic_caller.o
	prints 42 kobj call jump_to_pic
	prints from_got stubs pic_caller
	modunload pic_caller pic_callee
done
nothing_left
END
}

atf_init_test_cases() {
	# It prelinks for itself, which cannot be done twice.
	never prelinked jump_to_pic
	cases jump_to_pic 'mips mips64'
}
