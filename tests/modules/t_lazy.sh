# Binding a call on its first use, which only the VAX does.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

registers_and_results() {
	both_distances <<'END'
modload -f -L lazy_caller
prints 'count_from lazy_sum' stubs lazy_caller
modload -f lazy_callee
for call in first second third; do
	prints 0 kobj call damaged_registers
	prints 33 kobj call sum_from 10
done
END
}

# The test above can fail: a stub that saves only R2 to R5 loses the rest.
narrowed_mask() {
	mkdir kernels
	cp "$prefix/libexec/kobj/vax" kernels
	LC_ALL=C sed 's/\xfc\x0f\x17\xff/\x3c\x00\x17\xff/' \
	    "$prefix/libexec/kobj/vax.bin" >kernels/vax.bin
	export KOBJ_KERNELS="$PWD/kernels"
	session <<'END'
modload -f -L lazy_caller
modload -f lazy_callee
prints $((0x0fc0)) kobj call damaged_registers
prints $((0x0fc0)) kobj call damaged_registers
END
}

references() {
	session <<'END'
refuses 'lazy_sum: undefined' modload -f lazy_caller
modload -f -L lazy_caller
refuses 'cannot bind a lazy call to lazy_sum' kobj call damaged_registers
modload -f lazy_callee
prints 0 references lazy_callee
modunload lazy_callee
refuses 'cannot bind a lazy call to count_from' kobj call sum_from 1

modload -f lazy_callee
prints 0 kobj call damaged_registers
prints 6 kobj call sum_from 1
prints 1 references lazy_callee
refuses 'in use by lazy_caller' modunload lazy_callee

modload -f probe
refuses 'read-only' kobj call rewrite "$(address_of lazy_caller lazy_sum)"
modunload probe lazy_caller lazy_callee
nothing_left
END
}

packed() {
	each_encoding registers_and_results lazy_caller lazy_callee
}

to_the_kernel() {
	session <<'END'
modload -L far
prints 0 kobj call far_calls
modunload far
events 'command 0: 1 2 3 4 5 6 7 8,command 1: 1 2 3 4 5 6 7 8' .
END
}

refused() {
	session <<'END'
refuses 'lazy binding is not supported on .*: .' modload -L far
nothing_left
END
}

atf_init_test_cases() {
	# A prelinked module cannot be packed again.
	never prelinked packed
	for behaviour in registers_and_results narrowed_mask references \
	    packed to_the_kernel; do
		cases $behaviour vax
	done
	cases refused "$(echo "$EVERY" | grep -vx vax)"
}
