/* Where things lie, what may be done there, and asking about them. */
#include "trial.h"

TEST(protection)
{
	EACH_TARGET (target) {
		struct kld_object *object;
		kld_addr_t text;

		begin_with_sample(target, SHT_RELA);
		object = must_load();
		text = kld_segment(object, KLD_TEXT).address;
		CHECK_SAME(page_at(&recorder, text), WRITABLE);
		ATF_REQUIRE(checked_affix(&recorder, &object) == 0);
		CHECK_SAME(page_at(&recorder, text), EXECUTABLE);
		CHECK_SAME(page_at(&recorder, text + 4096), READ_ONLY);
		CHECK_SAME(page_at(&recorder, text + 2 * 4096UL), WRITABLE);
		CHECK_SAME(page_at(&recorder, text + 3 * 4096UL), UNMAPPED);
		end(object);
	}
}

/* Wherever within the alignment the port's memory begins. */
TEST(alignment_above_a_page)
{
	for (kld_addr_t shift = 0; shift < 0x8000; shift += 4096) {
		struct kld_object *object;
		unsigned sections[2];

		begin(target_named("arm"));
		recorder.base += shift;
		sections[0] = add_text(&module, ".text", 4);
		sections[1] = add_section(&module, ".data", SHT_PROGBITS, DATA,
		    4096);
		SET_SECTION(&module, sections[0], sh_addralign, 0x2000);
		SET_SECTION(&module, sections[1], sh_addralign, 0x8000);
		object = must_link();
		CHECK_SAME(section_address(object, sections[0]) % 0x2000, 0);
		CHECK_SAME(section_address(object, sections[1]) % 0x8000, 0);
		end(object);
	}
}

TEST(nothing_to_load)
{
	struct kld_section_info section;
	struct kld_object *object;

	begin(target_named("arm"));
	SET_SECTION(&module, SYMBOLS, sh_type, SHT_NULL);
	object = must_link();
	CHECK_SAME(kld_symbol_count(object), 1);
	ATF_CHECK(!kld_section(object, SYMBOLS, &section));
	ATF_CHECK(!kld_section(object, ~0U, &section));
	end(object);
}

TEST(sections_that_the_port_asks_for)
{
	static const char *const extra[] = { ".other", ".debug_info", NULL };
	struct kld_object *object;
	struct kld_memory memory;

	begin_with_sample(target_named("arm"), SHT_REL);
	object = must_link();
	ATF_CHECK(!kld_find_section(object, ".debug_info", &memory));
	kld_unload(object);
	recorder.port.extra_sections = extra;
	object = must_link();
	ATF_REQUIRE(kld_find_section(object, ".debug_info", &memory));
	CHECK_SAME(pointer_at(&recorder, memory.address),
	    kld_lookup(&recorder.symbols, "entry")->address);
	end(object);
}

TEST(link_set)
{
	struct kld_object *object;
	struct kld_memory set;
	unsigned first, start, stop;

	begin(target_named("vax"));
	first = add_section(&module, "set", SHT_PROGBITS, RODATA, 8);
	add_section(&module, "other", SHT_PROGBITS, DATA, 4);
	add_section(&module, "set", SHT_PROGBITS, DATA, 4);
	start = add_reference(add_import("__start_set", GLOBAL));
	stop = add_reference(add_import("__stop_set", GLOBAL));
	object = must_link();
	ATF_REQUIRE(kld_find_section(object, "set", &set));
	CHECK_SAME(set.address, section_address(object, first));
	CHECK_SAME(set.size, 12);
	CHECK_SAME(page_at(&recorder, set.address), WRITABLE);
	CHECK_SAME(referent(object, start), set.address);
	CHECK_SAME(referent(object, stop), set.address + 12);
	kld_unload(object);

	SET_SECTION(&module, first, sh_flags, TEXT);
	must_refuse(KLD_ENOEXEC, "set is both writable and executable");
}

static void
check_located(const struct kld_object *object, kld_addr_t address,
    const char *expected, kld_addr_t expected_offset)
{
	const char *name;
	kld_addr_t offset;

	CHECK_SAME(kld_locate(object, address, &name, &offset),
	    expected != NULL);
	if (expected != NULL) {
		ATF_CHECK_STREQ(name, expected);
		CHECK_SAME(offset, expected_offset);
	}
}

TEST(locate)
{
	struct kld_object *object;
	unsigned text, thumb;

	begin(target_named("arm"));
	recorder.port.features = KLD_ARMV4T;
	text = add_text(&module, ".text", 32);
	thumb = add_symbol(&module, "thumb", FUNCTION, text, 9);
	SET_SYMBOL(&module, thumb, st_size, 4);
	add_symbol(&module, "label", LOCAL, text, 24);
	add_symbol(&module, "farther", LOCAL, text, 20);
	add_symbol(&module, "", LOCAL, text, 28);
	add_call(&module, text, 0, add_import("far", GLOBAL), 0);
	object = must_link();
	check_located(object, MODULE_BASE - 1, NULL, 0);
	check_located(object, MODULE_BASE + 7, ".text", 7);
	check_located(object, MODULE_BASE + 8, "thumb", 0);
	check_located(object, MODULE_BASE + 11, "thumb", 3);
	check_located(object, MODULE_BASE + 12, ".text", 12);
	check_located(object, MODULE_BASE + 31, "label", 7);
	check_located(object, MODULE_BASE + 36, "far", 4);
	check_located(object, MODULE_BASE + 40, NULL, 0);
	end(object);
}

TEST(free_init)
{
	EACH_TARGET (target) {
		struct kld_symbol_info symbol = { .name = "" };
		struct kld_memory text, data;
		struct kld_object *object;

		begin_with_sample(target, SHT_RELA);
		request.flags = KLD_SPLIT_INIT;
		object = must_link();
		text = kld_segment(object, KLD_INIT_TEXT);
		data = kld_segment(object, KLD_INIT_DATA);
		check_located(object, text.address, "setup", 0);
		ATF_CHECK(kld_lookup(&recorder.symbols, "setup") != NULL);

		kld_free_init(object);
		kld_free_init(object);
		CHECK_SAME(page_at(&recorder, text.address), UNMAPPED);
		CHECK_SAME(page_at(&recorder, data.address), UNMAPPED);
		check_located(object, text.address, NULL, 0);
		ATF_CHECK(!kld_find_section(object, ".init.data", &data));
		ATF_CHECK(kld_find_section(object, ".init_array.101", &data));
		ATF_CHECK(kld_lookup(&recorder.symbols, "setup") == NULL);
		ATF_CHECK(kld_lookup(&recorder.symbols, "entry") != NULL);
		ATF_CHECK(kld_lookup(&recorder.symbols, "counter") != NULL);
		for (unsigned i = 0; strcmp(symbol.name, "setup") != 0; i++)
			kld_symbol(object, i, &symbol);
		ATF_CHECK(!symbol.defined);
		end(object);
	}
}

static char calls[32];

#define NOTE_CALL(letter)                          \
	static void call_##letter(void)            \
	{                                          \
		calls[strlen(calls)] = #letter[0]; \
	}

NOTE_CALL(a)
NOTE_CALL(b)
NOTE_CALL(c)

/* An array of the functions with these letters, or of 0 or -1. */
static void
add_array(const char *name, uint32_t type, const char *letters)
{
	const kld_addr_t functions[] = { (kld_addr_t)call_a, (kld_addr_t)call_b,
		(kld_addr_t)call_c, 0, -1UL };
	size_t count = strlen(letters);
	unsigned array = add_section(&module, name, type, DATA, 8 * count);

	SET_SECTION(&module, array, sh_addralign, 1);
	for (size_t i = 0; i < count; i++)
		memcpy(part(&module, array)->contents.bytes + 8 * i,
		    &functions[strcspn("abc0-", (char[]){ letters[i], 0 })], 8);
}

/* The order is that of a program that ld has linked. */
TEST(constructors)
{
	struct kld_object *object;

	begin(target_named("amd64"));
	recorder.base = 0;
	add_section(&module, ".data", SHT_PROGBITS, DATA, 1);
	add_array(".init_array.700000", SHT_INIT_ARRAY, "a");
	add_array(".init_array", SHT_INIT_ARRAY, "ab");
	add_array(".ctors", SHT_PROGBITS, "-ac0");
	add_array(".init_array.200", SHT_INIT_ARRAY, "c");
	add_array(".ctors.65435", SHT_PROGBITS, "b");
	add_array(".preinit_array", SHT_PREINIT_ARRAY, "a");
	add_array(".fini_array.101", SHT_FINI_ARRAY, "c");
	add_array(".fini_array", SHT_FINI_ARRAY, "ab");
	add_array(".dtors", SHT_PROGBITS, "ac");
	object = must_link();
	kld_construct(object);
	ATF_CHECK_STREQ(calls, "abcaabca");
	memset(calls, 0, sizeof(calls));
	kld_destruct(object);
	ATF_CHECK_STREQ(calls, "acbac");
	end(object);
}

/* Code is reversed by its units, and data among it is not. */
TEST(code_in_another_byte_order)
{
	static const unsigned char file[] = "ABCDEFGHIJKLMNO",
				   be8[] = "DCBAFEHGIJKLMNO";
	struct kld_object *object;
	unsigned text, data;

	begin(target_named("armeb"));
	recorder.port.features = KLD_ARMV7 | KLD_ARM_BE8;
	text = add_text(&module, ".text", 15);
	data = add_section(&module, ".data", SHT_PROGBITS, DATA, 4);
	memcpy(part(&module, text)->contents.bytes, file, 15);
	add_symbol(&module, "$d", LOCAL, text, 8);
	add_symbol(&module, "$t.1", LOCAL, text, 4);
	add_symbol(&module, "$a", LOCAL, text, 12);
	add_symbol(&module, "$t", LOCAL, text, 0x10000);
	add_symbol(&module, "$a", LOCAL, data, 0);
	add_symbol(&module, "$", LOCAL, text, 8);
	add_symbol(&module, "$all", LOCAL, text, 8);
	add_symbol(&module, "$a", GLOBAL, text, 8);
	object = must_link();
	ATF_CHECK(!memcmp(bytes_at(&recorder, MODULE_BASE), be8, sizeof(be8)));
	kld_unload(object);

	SET_HEADER(&module, e_flags, EF_ARM_BE8);
	object = must_link();
	ATF_CHECK(!memcmp(bytes_at(&recorder, MODULE_BASE), file, 15));
	kld_unload(object);

	SET_SECTION(&module, SYMBOLS, sh_size, sizeof(Elf32_Sym));
	must_fail(KLD_ENOEXEC, "no mapping symbols");
	SET_HEADER(&module, e_flags, 0);
	must_fail(KLD_ENOEXEC, "no mapping symbols");
	SET_SECTION(&module, text, sh_size, 0);
	end(must_link());
}

/* As in ld's script: .preinit_array, then by number, then all the others. */
TEST(odd_names_of_constructors)
{
	static const char *const names[] = { ".init_array.x", ".init_array.5",
		".preinit_array" };
	struct kld_object *object;
	unsigned arrays[COUNT_OF(names)];

	begin(target_named("arm"));
	for (size_t i = 0; i < COUNT_OF(names); i++)
		arrays[i] = add_section(&module, names[i], SHT_PROGBITS, DATA,
		    4);
	object = must_link();
	for (size_t i = 1; i < COUNT_OF(names); i++)
		ATF_CHECK(section_address(object, arrays[i]) <
		    section_address(object, arrays[i - 1]));
	end(object);
}

static int
look_before_binding(struct kld_object *object, const void *symbol,
    unsigned *ranks)
{
	struct kld_symbol_info info;
	struct kld_memory memory;

	kld_symbol(object, *(const unsigned *)symbol, &info);
	ATF_CHECK(info.defined && info.address == 4);
	ATF_CHECK(kld_find_section(object, ".text", &memory));
	ATF_CHECK(memory.bytes == NULL && memory.size == 8);
	ranks[info.section] = 1;
	return 0;
}

TEST(an_order_sees_offsets)
{
	struct kld_object *object;
	unsigned symbol;

	begin(target_named("arm"));
	symbol = add_symbol(&module, "f", FUNCTION,
	    add_text(&module, ".text", 8), 4);
	add_text(&module, ".text.first", 16);
	request.order = look_before_binding;
	request.order_arg = &symbol;
	object = must_link();
	CHECK_SAME(symbol_address(object, symbol), MODULE_BASE + 16 + 4);
	end(object);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, protection);
	ATF_TP_ADD_TC(tp, alignment_above_a_page);
	ATF_TP_ADD_TC(tp, nothing_to_load);
	ATF_TP_ADD_TC(tp, sections_that_the_port_asks_for);
	ATF_TP_ADD_TC(tp, link_set);
	ATF_TP_ADD_TC(tp, locate);
	ATF_TP_ADD_TC(tp, free_init);
	ATF_TP_ADD_TC(tp, constructors);
	ATF_TP_ADD_TC(tp, code_in_another_byte_order);
	ATF_TP_ADD_TC(tp, odd_names_of_constructors);
	ATF_TP_ADD_TC(tp, an_order_sees_offsets);
	return atf_no_error();
}
