/* A jump of MIPS stays in its region of 256 MiB, so a module's text must too.
 */
#include "trial.h"

#define PAGE   4096UL
#define REGION (1UL << 28)
#define BORDER (2 * REGION)

static int (*map)(void *, struct kld_memory *, kld_addr_t, kld_addr_t);

/* The port's answers, in turn. Each is an address, or 0 for a failure. */
static const kld_addr_t *answers;
static unsigned text;

#define EACH_MIPS(name)    \
	EACH_TARGET (name) \
		if ((name)->machine == EM_MIPS)

static int
map_as_told(void *cookie, struct kld_memory *memory, kld_addr_t low,
    kld_addr_t high)
{
	/* The memory that straddled must be back before more is asked for. */
	ATF_REQUIRE(recorder.mappings == NULL);
	recorder.next_address = answers[recorder.calls[MAP]];
	recorder.failing = MAP;
	recorder.fail_at = recorder.next_address ? 0 : recorder.calls[MAP] + 1;
	return map(cookie, memory, low, high);
}

/* The first of its two pages of text calls the second. Data follows them. */
static void
begin_two_pages(const struct target *target, const kld_addr_t *addresses)
{
	begin(target);
	map = recorder.port.map;
	recorder.port.map = map_as_told;
	answers = addresses;
	text = add_text(&module, ".text", 2 * PAGE);
	add_call(&module, text, 0,
	    add_symbol(&module, "second", LOCAL, text, PAGE), 0);
	add_section(&module, ".data", SHT_PROGBITS, DATA, 4);
}

/* The module must load at the last of so many answers. */
static void
check_loads(const struct target *target, const kld_addr_t *addresses,
    unsigned count)
{
	const kld_addr_t last = addresses[count - 1];
	struct kld_object *object;

	begin_two_pages(target, addresses);
	object = must_link();
	CHECK_SAME(recorder.calls[MAP], count);
	CHECK_SAME(section_address(object, text), last);
	CHECK_SAME(call_at(&recorder, last), last + PAGE);
	end(object);
}

#define CHECK_LOADS(target, ...)                                 \
	check_loads(target, (const kld_addr_t[]){ __VA_ARGS__ }, \
	    COUNT_OF(((const kld_addr_t[]){ __VA_ARGS__ })))

TEST(text_beside_the_border_stays)
{
	EACH_MIPS (target) {
		CHECK_LOADS(target, BORDER - 2 * PAGE);
		CHECK_LOADS(target, BORDER);
	}
}

TEST(text_across_the_border_moves_above_it)
{
	EACH_MIPS (target) {
		CHECK_LOADS(target, BORDER - PAGE, BORDER + 8 * PAGE);
		CHECK_SAME(recorder.wish_low, BORDER);
		CHECK_SAME(recorder.wish_high, BORDER + REGION - 1);
	}
}

TEST(no_room_above_the_border)
{
	EACH_MIPS (target)
		CHECK_LOADS(target, BORDER - PAGE, 0, BORDER - 8 * PAGE);
}

TEST(no_memory)
{
	static const kld_addr_t at_first[] = { 0 };
	static const kld_addr_t later[] = { BORDER - PAGE, 0, 0 };

	EACH_MIPS (target) {
		begin_two_pages(target, at_first);
		must_refuse(HOOK_ERROR, "no memory for the module");
		CHECK_SAME(recorder.calls[MAP], COUNT_OF(at_first));
		begin_two_pages(target, later);
		must_refuse(HOOK_ERROR, "no memory for the module");
		CHECK_SAME(recorder.calls[MAP], COUNT_OF(later));
	}
}

/* A port may ignore the wish, or have no other memory. */
TEST(still_across_the_border)
{
	static const kld_addr_t ports[][3] = { { BORDER - PAGE, BORDER - PAGE },
		{ BORDER - PAGE, 0, BORDER - PAGE } };

	EACH_MIPS (target) {
		for (size_t i = 0; i < COUNT_OF(ports); i++) {
			begin_two_pages(target, ports[i]);
			must_refuse(KLD_ENOEXEC, "R_MIPS_26 against second");
		}
	}
}

TEST(other_cpus_have_no_regions)
{
	EACH_TARGET (target) {
		if (target->machine != EM_MIPS)
			CHECK_LOADS(target, BORDER - PAGE);
	}
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, text_beside_the_border_stays);
	ATF_TP_ADD_TC(tp, text_across_the_border_moves_above_it);
	ATF_TP_ADD_TC(tp, no_room_above_the_border);
	ATF_TP_ADD_TC(tp, no_memory);
	ATF_TP_ADD_TC(tp, still_across_the_border);
	ATF_TP_ADD_TC(tp, other_cpus_have_no_regions);
	return atf_no_error();
}
