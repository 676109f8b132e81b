/* Reaching what is far: the wish for near memory, stubs, slots and islands. */
#include "trial.h"

static void
check_call(const struct kld_object *object, kld_addr_t place, const char *name,
    kld_addr_t beyond)
{
	CHECK_SAME(past_stub(object, call_at(&recorder, place)),
	    kernel_address(&recorder, name) + beyond);
}

/* Two calls and a slot for each of many imports, on pages with no slack. */
static void
check_imports(const struct target *target, const char *stem, bool far)
{
	enum { COUNT = 300 };
	char names[COUNT][16];
	struct kld_object *object;
	unsigned text;

	begin(target);
	recorder.port.page_size = 8;
	text = add_text(&module, ".text", 12UL * COUNT);
	for (size_t i = 0; i < COUNT; i++) {
		unsigned symbol;

		snprintf(names[i], sizeof(names[i]), "%s%zu", stem, 4 * i);
		symbol = add_import(names[i], GLOBAL);
		add_call(&module, text, 12 * i, symbol, 0);
		add_call(&module, text, 12 * i + 4, symbol, 0);
		add_slot_use(&module, text, 12 * i + 8, symbol);
	}
	object = must_link();
	CHECK_SAME(count_stubs(object),
	    far && cpu_of(target)->has_stubs ? COUNT : 0);
	for (size_t i = 0; i < COUNT; i++) {
		kld_addr_t place = MODULE_BASE + 12 * i;

		check_call(object, place, names[i], 0);
		check_call(object, place + 4, names[i], 0);
		if (cpu_of(target)->slot != 0)
			CHECK_SAME(pointer_at(&recorder,
				       slot_used_at(&recorder, place + 8,
					   kld_segment(object, KLD_RODATA)
					       .address)),
			    kernel_address(&recorder, names[i]));
	}
	end(object);
}

TEST(at_load)
{
	EACH_TARGET (target) {
		check_imports(target, "near", false);
		check_imports(target, "far", true);
	}
}

TEST(at_affix)
{
	EACH_TARGET (target)
		check_imports(target, "late", true);
}

TEST(a_stub_for_each_addend)
{
	static const char *const names[] = { "far", "late" };

	for (size_t n = 0; n < 4; n++) {
		struct kld_object *object;
		unsigned text, symbol;

		begin(target_named(n < 2 ? "arm" : "aarch64"));
		recorder.port.page_size = 8;
		text = add_text(&module, ".text", 400);
		symbol = add_import(names[n % 2], GLOBAL);
		for (size_t at = 0; at < 400; at += 4)
			add_call(&module, text, at, symbol, (int64_t)at % 200);
		object = must_link();
		CHECK_SAME(count_stubs(object), 50);
		for (size_t at = 0; at < 400; at += 4)
			check_call(object, MODULE_BASE + at, names[n % 2],
			    at % 200);
		end(object);
	}
}

/*
 * Thumb branches whose addends differ by one seem to share a stub until the
 * symbol is known. None may be left as it was for want of room.
 */
TEST(more_stubs_at_affix_than_foreseen)
{
	unsigned text, symbol;

	begin(target_named("arm"));
	recorder.port.page_size = 4;
	recorder.port.features = KLD_ARMV4T;
	text = add_text(&module, ".text", 8);
	memcpy(part(&module, text)->contents.bytes, "\0\360\0\370\0\360\0\370",
	    8);
	symbol = add_import("late3", GLOBAL);
	add_reloc(&module, text, 0, R_ARM_THM_PC22, symbol, -4);
	add_reloc(&module, text, 4, R_ARM_THM_PC22, symbol, -3);
	must_refuse(KLD_ENOEXEC,
	    ".text+0x4: R_ARM_THM_CALL against late3: no room");
}

TEST(near_wish)
{
	const kld_addr_t start = 0x0e800000, stop = 0x0f000000, reach = 1 << 25;

	begin_with_sample(target_named("arm"), SHT_REL);
	kld_unload(must_link());
	CHECK_SAME(recorder.wish_high, 0);

	/* Only the first of its three pages is text. */
	recorder.port.text_start = start;
	recorder.port.text_end = stop;
	kld_unload(must_link());
	CHECK_SAME(recorder.calls[MAP], 1);
	CHECK_SAME(recorder.wish_low, stop - reach);
	CHECK_SAME(recorder.wish_high, start + reach + 2 * 4096UL);

	recorder.refuse_wish = true;
	kld_unload(must_link());
	CHECK_SAME(recorder.calls[MAP], 2);

	/* No place reaches all of a kernel so large. */
	for (kld_addr_t size = 2 * reach; size < 4 * reach; size += reach) {
		recorder.port.text_end = start + size;
		kld_unload(must_link());
		CHECK_SAME(recorder.calls[MAP], 1);
	}
	end(NULL);
}

TEST(wish_at_the_ends_of_memory)
{
	begin_with_sample(target_named("arm"), SHT_REL);
	recorder.port.text_start = 0x8000;
	recorder.port.text_end = 0x100000;
	kld_unload(must_link());
	CHECK_SAME(recorder.wish_low, 0);
	CHECK_SAME(recorder.wish_high, 0x200a000);
	recorder.port.text_start = 0xff000000;
	recorder.port.text_end = 0xff100000;
	kld_unload(must_link());
	CHECK_SAME(recorder.wish_low, 0xfd100000);
	CHECK_SAME(recorder.wish_high, 0xffffffff);
	end(NULL);
}

/* Text too large for ARM's BL to cross. It costs the file nothing. */
static void
add_gulf(const char *name)
{
	add_section(&module, name, SHT_NOBITS, TEXT, 33 << 20);
}

TEST(islands)
{
	static const char *const names[] = { "far", "late" };
	struct kld_object *object;
	unsigned text;

	begin(target_named("arm"));
	text = add_text(&module, ".text", 8);
	for (size_t i = 0; i < COUNT_OF(names); i++)
		add_call(&module, text, 4 * i, add_import(names[i], GLOBAL), 0);
	add_gulf(".text.gulf");
	object = must_link();
	for (size_t i = 0; i < COUNT_OF(names); i++)
		check_call(object, section_address(object, text) + 4 * i,
		    names[i], 0);
	end(object);
}

static void
add_thumb_jump(unsigned text, size_t offset, unsigned symbol)
{
	add_reloc(&module, text, offset, R_ARM_THM_JUMP19, symbol, -4);
}

/* The conditional branch reaches 1 MiB, so .init.text gets an island. */
TEST(no_lasting_call_uses_a_stub_in_init)
{
	struct kld_object *object;
	unsigned init, text, symbol;

	begin(target_named("arm"));
	recorder.port.features = KLD_ARMV7;
	request.flags = KLD_SPLIT_INIT;
	symbol = add_import("far", GLOBAL);
	init = add_text(&module, ".init.text", 0x100100);
	add_thumb_jump(init, 0x1000fc, symbol);
	text = add_text(&module, ".text", 4);
	add_call(&module, text, 0, symbol, 0);
	object = must_link();
	CHECK_SAME(count_stubs(object), 2);
	kld_free_init(object);
	CHECK_SAME(count_stubs(object), 1);
	check_call(object, section_address(object, text), "far", 0);
	end(object);
}

TEST(no_island_in_reach)
{
	begin(target_named("arm"));
	recorder.port.features = KLD_ARMV7;
	add_thumb_jump(add_text(&module, ".text", 0x200200), 0x100100,
	    add_import("far", GLOBAL));
	must_refuse(KLD_ENOEXEC, "no stub can serve this branch");
}

/* AArch64's slots hold the symbol and the addend together. */
TEST(a_slot_for_each_addend)
{
	struct kld_object *object;
	unsigned text, symbol;
	struct kld_memory got;

	begin(target_named("aarch64"));
	recorder.port.page_size = 8;
	text = add_text(&module, ".text", 40);
	symbol = add_import("late", GLOBAL);
	for (size_t at = 0; at < 40; at += 4)
		add_reloc(&module, text, at, R_AARCH64_GOT_LD_PREL19, symbol,
		    (int64_t)at);
	object = must_link();
	got = kld_segment(object, KLD_RODATA);
	CHECK_SAME(got.size, 80);
	for (size_t at = 0; at < 40; at += 4)
		CHECK_SAME(pointer_at(&recorder, got.address + 2 * at),
		    kernel_address(&recorder, "late") + at);
	end(object);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, at_load);
	ATF_TP_ADD_TC(tp, at_affix);
	ATF_TP_ADD_TC(tp, a_stub_for_each_addend);
	ATF_TP_ADD_TC(tp, more_stubs_at_affix_than_foreseen);
	ATF_TP_ADD_TC(tp, near_wish);
	ATF_TP_ADD_TC(tp, wish_at_the_ends_of_memory);
	ATF_TP_ADD_TC(tp, islands);
	ATF_TP_ADD_TC(tp, no_lasting_call_uses_a_stub_in_init);
	ATF_TP_ADD_TC(tp, no_island_in_reach);
	ATF_TP_ADD_TC(tp, a_slot_for_each_addend);
	return atf_no_error();
}
