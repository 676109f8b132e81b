/*
 * Lazy binding, as far as a host can see it. A VAX stub holds only the low
 * halves of the host's pointers, so the test finds the rest for itself.
 */
#include "trial.h"

/* Offsets in the stub of arch/vax/stubs.c. */
enum { SLOT = 4, BIND = 8, KEY = 12, BINDER = 25, ENTRY_MASK = 2 };

struct kld_context;
struct lazy_call;

static struct kld_object *provider;
static unsigned complaints;

/* The host's pointer whose low half is in the stub, given one near it. */
static kld_addr_t
widened(kld_addr_t field, kld_addr_t near)
{
	return near +
	    (kld_addr_t)(int32_t)(pointer_at(&recorder, field) - near);
}

/* Do what the stub does on its first use. */
static void
call_binder(struct kld_object *object, kld_addr_t stub, kld_addr_t key)
{
	kld_addr_t binder = widened(stub + BINDER,
	    (kld_addr_t)recorder.target->load);

	((void (*)(struct kld_context *,
	    const struct lazy_call *))binder)((void *)object, (void *)key);
}

/* CALLS with no arguments, whose displacement lies at an offset. */
static void
add_calls(unsigned text, size_t offset, unsigned symbol, int64_t beyond)
{
	memcpy(part(&module, text)->contents.bytes + offset - 3, "\xfb\x00\xef",
	    3);
	add_call(&module, text, offset, symbol, beyond);
}

static void
supply_on_third_complaint(void *cookie __attribute__((unused)),
    struct kld_object *object __attribute__((unused)), const char *name)
{
	check_said(complaints == 2 ? "cannot hold module" :
				     "cannot bind a lazy call to f: undefined");
	if (++complaints == 2) {
		add_symbol(&module, name, FUNCTION,
		    add_text(&module, ".text", 4), 0);
		provider = must_link();
		recorder.failing = HOLD;
		recorder.fail_at = 1;
	}
}

TEST(first_use)
{
	struct kld_object *object;
	kld_addr_t stub, slot, key;
	unsigned text, symbol;

	begin(target_named("vax"));
	recorder.port.unbound = supply_on_third_complaint;
	request.flags = KLD_LAZY;
	text = add_text(&module, ".text", 21);
	add_calls(text, 3, symbol = add_import("f", GLOBAL), 0);
	add_calls(text, 10, symbol, 0);
	add_calls(text, 17, add_import("near", GLOBAL), 0);
	object = must_link();
	begin_another();

	stub = call_at(&recorder, MODULE_BASE + 3);
	key = block_with_low_half(&recorder,
	    (uint32_t)pointer_at(&recorder, stub + KEY));
	slot = call_at(&recorder, stub + SLOT);
	CHECK_SAME(count_stubs(object), 1);
	CHECK_SAME(call_at(&recorder, MODULE_BASE + 10), stub);
	CHECK_SAME(page_at(&recorder, slot), WRITABLE);
	CHECK_SAME(pointer_at(&recorder, slot), stub + BIND);

	for (int use = 0; use < 2; use++) {
		call_binder(object, stub, key);
		CHECK_SAME(complaints, 3);
		CHECK_SAME(pointer_at(&recorder, slot),
		    kld_segment(provider, KLD_TEXT).address + ENTRY_MASK);
	}
	ATF_CHECK(recorder.provider == provider);
	kld_unload(object);
	end(provider);
}

/* A pointer, or a call into the middle of a function, cannot wait. */
TEST(only_plain_calls)
{
	begin(target_named("vax"));
	request.flags = KLD_LAZY;
	add_reference(add_import("pointed_at", GLOBAL));
	add_calls(add_text(&module, ".text", 7), 3,
	    add_import("entered", GLOBAL), 2);
	must_refuse(KLD_ENOEXEC, "2 symbols are missing");
}

TEST(where_it_cannot_be)
{
	EACH_TARGET (target) {
		begin_with_sample(target, SHT_RELA);
		request.flags = KLD_LAZY;
		recorder.port.unbound = NULL;
		must_refuse(KLD_EINVAL,
		    lazy_if_possible(target) ? "needs the port's unbound hook" :
					       "is not supported on");
	}
}

/* Each is the three bytes before a displacement, as the VAX's manual has them.
 */
TEST(only_the_function_of_a_call)
{
	static const struct {
		unsigned char bytes[3];
		bool is_lazy;
	} operands[] = {
		{ { 0xfb, 0x02, 0xef }, true }, /* CALLS $2, f */
		{ { 0xfa, 0x6c, 0xef }, true }, /* CALLG (AP), f */
		{ { 0xfa, 0x5c, 0xef }, false },
		{ { 0xfb, 0x50, 0xef }, false }, /* CALLS R0, f */
		{ { 0xfb, 0x16, 0xef }, false }, /* perhaps JSB f */
		{ { 0xfb, 0x17, 0xef }, false }, /* perhaps JMP f */
		{ { 0x01, 0x16, 0xef }, false }, /* NOP; JSB f */
	};

	for (size_t i = 0; i < COUNT_OF(operands); i++) {
		unsigned text;

		begin(target_named("vax"));
		request.flags = KLD_LAZY;
		text = add_text(&module, ".text", 7);
		add_calls(text, 3, add_import("f", GLOBAL), 0);
		memcpy(part(&module, text)->contents.bytes, operands[i].bytes,
		    3);
		if (operands[i].is_lazy)
			end(must_link());
		else
			must_refuse(KLD_ENOEXEC, "f: undefined symbol");
	}
}

TEST(no_memory_for_a_call)
{
	enum { CALLS = 300 };
	struct kld_object *object;
	unsigned text;

	begin(target_named("vax"));
	request.flags = KLD_LAZY;
	text = add_text(&module, ".text", 7UL * CALLS);
	for (size_t i = 0; i < CALLS; i++) {
		char name[16];

		snprintf(name, sizeof(name), "f%zu", i);
		add_calls(text, 7 * i + 3, add_import(name, GLOBAL), 0);
	}
	object = link_after_each_failed_alloc();
	CHECK_SAME(count_stubs(object), CALLS);
	end(object);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, first_use);
	ATF_TP_ADD_TC(tp, only_plain_calls);
	ATF_TP_ADD_TC(tp, where_it_cannot_be);
	ATF_TP_ADD_TC(tp, only_the_function_of_a_call);
	ATF_TP_ADD_TC(tp, no_memory_for_a_call);
	return atf_no_error();
}
