# What compilers emit, with and without a GOT, checked by running it.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

pointers() {
	both_distances <<'END'
for name in pointers pointers_pic; do
	# The host kernel's data is then beyond a 32-bit address.
	if [ "$machine $stubbed $name" = 'host 1 pointers' ]; then
		refuses 'R_X86_64_32S? against .*out of range.*-fPIC' \
		    modload -f $name
		continue
	fi
	modload -f $name
	prints 0 kobj call check_pointers
	modunload $name
done
nothing_left
END
}

code_models() {
	both_distances <<'END'
for file in "$modules"/model_*/*.kmod; do
	modload -f "$file"
	prints 0 kobj call check_pointers
	modunload "$(basename "$file" .kmod)"
done
END
}

symbols() {
	both_distances <<'END'
for name in symbols symbols_pic; do
	modload -f $name
	prints 0 kobj call check_symbols
	prints -1 kobj call calls_base
	prints 5 kobj call calls_right
	refuses hidden_function kobj call hidden_function
	modunload $name

	# This finds its COMMON storage dirty, if that is not cleared.
	modload right
	modload -f $name
	prints 0 kobj call check_symbols
	prints 1 kobj call calls_base
	# It does not require right, and so keeps its own weak function.
	prints 5 kobj call calls_right
	prints 2 references base
	prints 0 references right
	modunload $name right base
done
nothing_left
END
}

sections() {
	both_distances <<'END'
modload sections
events 'construct_200,construct_1000,construct_last,init 43' .
prints 0 kobj call check_sections
modunload sections
events 'fini,destruct_first,destruct_1000,destruct_200' .

modload sections
refuses 'fault: .* call_init_text of sections' kobj call call_init_text
refuses 'unmapped memory .* sections:read_init_data' kobj call read_init_data
modunload sections
nothing_left
END
}

atf_init_test_cases() {
	for behaviour in pointers symbols sections; do
		cases $behaviour "$ALL"
	done
	cases code_models "$(having models)"
}
