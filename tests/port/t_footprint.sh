# The loader's size and stack, and the means of measuring the stack.

atf_test_case within_limits
within_limits_body()
{
	atf_check -o match:'^KLD_TINY: [0-9]+ bytes' -o match:' kld_load$' \
	    -o match:' kld_install$' "$KOBJ_SOURCE/tests/port/footprint.sh" \
	    text small tiny stack flash-stack
}

graph_of()
{
	cat >input.c
	atf_check arm-linux-gnueabi-gcc -fcallgraph-info=su -c input.c
}

atf_test_case deepest_path_follows_pointers
deepest_path_follows_pointers_body()
{
	graph_of <<-EOF
	static void hidden(void) { volatile char bytes[2000]; }
	void (*pointer)(void) = hidden;
	void shallow(void) { volatile char bytes[1500]; }
	void top(void) { volatile char bytes[1000]; shallow(); pointer(); }
	EOF
	atf_check -o match:'^30[0-9][0-9] total$' -o not-match:shallow \
	    awk -f "$KOBJ_SOURCE/tests/port/stack.awk" input.ci
}

atf_test_case unbounded_stack_is_refused
unbounded_stack_is_refused_body()
{
	graph_of <<-EOF
	void again(void) { again(); }
	void varying(int size) { volatile char bytes[size]; }
	EOF
	atf_check -s exit:1 -o ignore -e match:'again is recursive' \
	    -e match:'varying has a frame of no fixed size' \
	    awk -f "$KOBJ_SOURCE/tests/port/stack.awk" input.ci
}

atf_init_test_cases()
{
	atf_add_test_case within_limits
	atf_add_test_case deepest_path_follows_pointers
	atf_add_test_case unbounded_stack_is_refused
}
