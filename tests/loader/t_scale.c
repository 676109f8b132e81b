/*
 * Below the limits, cost follows size. Eight times the input may take twelve
 * times the work and the memory, where a quadratic cost would take 64.
 */
#include "trial.h"

#define SMALL 1000UL
#define LARGE (8 * SMALL)

static struct kld_order_text order = { .name = "order" };
static char order_text[32 * LARGE];

static const char *
numbered(const char *stem, size_t number)
{
	static char name[32];

	snprintf(name, sizeof(name), "%s%06zu", stem, number);
	return name;
}

static void
add_line(const char *line, const char *tail)
{
	order.size += (size_t)sprintf(order_text + order.size, "%s%s\n", line,
	    tail);
	order.text = order_text;
	request.order = kld_order_by_text;
	request.order_arg = &order;
}

struct cost {
	unsigned long work, memory, read;
};

static struct cost
cost_of(const struct target *target, void (*fill)(size_t), size_t count)
{
	struct kld_object *object;

	begin(target);
	order.size = 0;
	fill(count);
	request_module(true);
	work = 0;
	ATF_REQUIRE_MSG(checked_link(&recorder, &request, &object) == 0, "%s",
	    recorder.messages);
	end(object);
	return (
	    struct cost){ work, recorder.peak_scratch, recorder.bytes_read };
}

static void
check_growth(const char *target, void (*fill)(size_t))
{
	struct cost small = cost_of(target_named(target), fill, SMALL);
	struct cost large = cost_of(target_named(target), fill, LARGE);

	printf("work %lu to %lu, memory %lu to %lu, read %lu to %lu\n",
	    small.work, large.work, small.memory, large.memory, small.read,
	    large.read);
	ATF_CHECK(large.work > 2 * small.work);
	ATF_CHECK(large.work < 12 * small.work);
	ATF_CHECK(large.memory < 12 * small.memory);
	ATF_CHECK(large.read < 12 * small.read);
}

/* The body that follows adds so many of something to the module. */
#define GROWTH(name, target)                       \
	static void fill_##name(size_t);           \
	TEST(name)                                 \
	{                                          \
		check_growth(target, fill_##name); \
	}                                          \
	static void fill_##name(size_t count)

/* The recorder's table has eight buckets, so nearly all names collide. */
GROWTH(colliding_exports, "amd64")
{
	for (size_t i = 0; i < count; i++)
		add_reference(add_symbol(&module, numbered("f", i),
		    i % 2 ? WEAK : GLOBAL, SHN_ABS, i));
}

/* The handle lies in the first section that is not empty. */
GROWTH(many_handles, "amd64")
{
	for (size_t i = 0; i < count; i++) {
		add_section(&module, ".data", SHT_PROGBITS, DATA, 0);
		add_import("__dso_handle", GLOBAL);
	}
	add_reference(add_import("__dso_handle", GLOBAL));
}

static void
call_with_addends(const char *name, size_t count)
{
	unsigned text = add_text(&module, ".text", 4 * count);
	unsigned symbol = add_import(name, GLOBAL);

	for (size_t i = 0; i < count; i++)
		add_call(&module, text, 4 * i, symbol, (int64_t)(i << 12));
}

GROWTH(many_addends, "arm")
{
	call_with_addends("far", count);
}

GROWTH(many_addends_at_affix, "aarch64")
{
	call_with_addends("late", count);
}

GROWTH(many_imports, "amd64")
{
	unsigned text = add_text(&module, ".text", 8 * count);

	for (size_t i = 0; i < count; i++) {
		unsigned symbol =
		    add_import(numbered(i % 2 ? "far" : "late", i), GLOBAL);

		add_call(&module, text, 8 * i, symbol, 0);
		add_slot_use(&module, text, 8 * i + 4, symbol);
	}
}

GROWTH(many_link_sets, "vax")
{
	for (size_t i = 0; i < count; i++) {
		add_section(&module, numbered("s", i % (count / 2)),
		    SHT_PROGBITS, RODATA, 4);
		add_reference(add_import(numbered("__stop_s", i / 2), GLOBAL));
	}
}

GROWTH(many_constructors, "arm")
{
	for (size_t i = 0; i < count; i++)
		add_section(&module, numbered(".init_array.", count - i),
		    SHT_INIT_ARRAY, DATA, 4);
}

GROWTH(many_mapping_symbols, "armeb")
{
	unsigned text = add_text(&module, ".text", 4 * count);

	recorder.port.features = KLD_ARM_BE8;
	for (size_t i = count; i-- > 0;)
		add_symbol(&module, "$a", LOCAL, text, 4 * (i / 2));
}

GROWTH(many_names_in_order, "aarch64")
{
	for (size_t i = 0; i < count; i++) {
		unsigned text = add_text(&module, ".text", 4);
		unsigned index = add_section(&module, ".index", SHT_PROGBITS,
		    RODATA | SHF_LINK_ORDER, 4);

		SET_SECTION(&module, index, sh_link, text);
		add_symbol(&module, numbered("f", i), LOCAL, text, 0);
		add_line(numbered("f", count - 1 - i), "");
	}
}

GROWTH(many_globs, "arm")
{
	for (size_t i = 0; i < count; i++) {
		add_text(&module, numbered(".text.", i), 4);
		add_line(numbered("*.", count - 1 - i), "*");
	}
}

/* A matcher that backtracks would never finish. */
GROWTH(many_stars, "arm")
{
	char name[LARGE + 1] = "";

	add_text(&module, memset(name, 'a', count), 4);
	add_line("*a*a*a*a*a*a*a*a*a*a*a*a*b", "");
}

/* Tables that share their bytes would make a small file a long walk. */
TEST(overlapping_tables)
{
	unsigned text, first;

	begin(target_named("amd64"));
	text = add_text(&module, ".text", 8);
	for (size_t i = 0; i < LARGE; i++)
		add_pointer(&module, text, 0, 1);
	first = part(&module, text)->table;
	for (size_t i = 0; i < LARGE; i++)
		add_section(&module, "", SHT_RELA, 0, 0);
	finish_object(&module);
	for (size_t i = 1; i <= LARGE; i++)
		memcpy(module.table.bytes + (first + i) * sizeof(Elf64_Shdr),
		    module.table.bytes + first * sizeof(Elf64_Shdr),
		    sizeof(Elf64_Shdr));
	work = 0;
	must_refuse(KLD_ENOEXEC, "its sections overlap");
	ATF_CHECK(work < LARGE);
}

/* A kernel asks each of its modules about an address. */
TEST(locating_elsewhere)
{
	struct kld_object *object;
	const char *name;
	kld_addr_t offset;

	begin(target_named("amd64"));
	fill_colliding_exports(SMALL);
	object = must_link();
	work = 0;
	ATF_CHECK(!kld_locate(object, MODULE_BASE - 1, &name, &offset));
	ATF_CHECK(work < SMALL / 10);
	end(object);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, colliding_exports);
	ATF_TP_ADD_TC(tp, many_handles);
	ATF_TP_ADD_TC(tp, many_addends);
	ATF_TP_ADD_TC(tp, many_addends_at_affix);
	ATF_TP_ADD_TC(tp, many_imports);
	ATF_TP_ADD_TC(tp, many_link_sets);
	ATF_TP_ADD_TC(tp, many_constructors);
	ATF_TP_ADD_TC(tp, many_mapping_symbols);
	ATF_TP_ADD_TC(tp, many_names_in_order);
	ATF_TP_ADD_TC(tp, many_globs);
	ATF_TP_ADD_TC(tp, many_stars);
	ATF_TP_ADD_TC(tp, overlapping_tables);
	ATF_TP_ADD_TC(tp, locating_elsewhere);
	return atf_no_error();
}
