# No page of a module can be both written and run.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

writing() {
	session --far <<'END'
modload -f probe
modload -f pointers_pic
modstat --map pointers_pic | awk '$3 != "0x0" { print $2, $5 }' >parts
while read -r address name; do
	case $name in
	.data.rel.ro*) refuses 'read-only' kobj call rewrite "$address" ;;
	.data* | .bss* | .sdata* | .sbss* | .got2)
		kobj call rewrite "$address"
		;;
	*) refuses 'read-only' kobj call rewrite "$address" ;;
	esac
done <parts
# The last is a stub, which some CPUs do not need.
wanted='.text.doubled .rodata.constants .bss.zeros'
[ "$pic_stubbed" -eq 0 ] || wanted="$wanted strcmp"
for name in $wanted; do
	grep -q " $(as_loaded "$name")\$" parts || fail "$name was not tried"
done
prints 0 kobj call check_pointers
END
}

writing_got() {
	session <<'END'
modload -f probe
case $machine in
aarch64) modload -f aarch64_types ;;
*) modload -f arm_types ;;
esac
refuses 'read-only' kobj call rewrite "$(kobj call got_slot)"
END
}

# Neither ARMv4 nor the VAX can forbid this.
running() {
	session <<'END'
modload -f probe
for place in 0 1 2; do
	refuses 'not executable' kobj call run_copy $place
done
modload -f pointers_pic
refuses 'not executable' \
    kobj call jump "$(address_of pointers_pic "$(as_loaded .rodata.constants)")"
prints 8 kobj call jump_to_seven
END
}

atf_init_test_cases() {
	cases writing "$ALL"
	cases writing_got "aarch64 $ARM"
	cases running "$(having no-execute)"
}
