/* A port that has map_segment, and no map. */
#include "trial.h"

#define FAR_APART     0x10000000UL /* beyond a branch of ARM's or AArch64's */
#define IN_ONE_REGION 0x1000000UL /* as MIPS needs its text to be */

static int (*map)(void *, struct kld_memory *, kld_addr_t, kld_addr_t);
static kld_addr_t distance;
static bool rounds_up;
static struct {
	size_t size, align;
} asked[KLD_SEGMENTS];

/* Segments lie in falling order, which is not that of a plan. */
static kld_addr_t
home_of(enum kld_segment segment)
{
	return MODULE_BASE + (KLD_SEGMENTS - segment) * distance;
}

/* An MPU's region is a power of two, and is aligned to its size. */
static int
map_segment(void *cookie, struct kld_memory *memory, enum kld_segment segment,
    size_t align)
{
	size_t region = 256;

	asked[segment].size = memory->size;
	asked[segment].align = align;
	while (region < memory->size)
		region *= 2;
	if (rounds_up)
		memory->size = region;
	recorder.next_address = home_of(segment);
	return map(cookie, memory, 0, ~0UL);
}

static void
map_apart(kld_addr_t apart)
{
	map = recorder.port.map;
	recorder.port.map = NULL;
	recorder.port.map_segment = map_segment;
	recorder.port.page_size = 8;
	distance = recorder.target->machine == EM_MIPS ? IN_ONE_REGION : apart;
	memset(asked, 0, sizeof(asked));
}

TEST(kind_size_and_alignment)
{
	EACH_TARGET (target) {
		struct kld_object *object;
		unsigned text, data;

		begin(target);
		map_apart(FAR_APART);
		text = add_text(&module, ".text", 20);
		SET_SECTION(&module, text, sh_addralign, 64);
		data = add_reference(add_symbol(&module, "f", LOCAL, text, 4));
		object = must_link();
		CHECK_SAME(recorder.calls[MAP], 2);
		CHECK_SAME(asked[KLD_TEXT].size, 24);
		CHECK_SAME(asked[KLD_TEXT].align, 64);
		CHECK_SAME(asked[KLD_DATA].size, 8);
		CHECK_SAME(asked[KLD_DATA].align, 8);
		CHECK_SAME(section_address(object, data), home_of(KLD_DATA));
		CHECK_SAME(referent(object, data), home_of(KLD_TEXT) + 4);
		kld_unload(object);

		distance += 8;
		must_refuse(KLD_EINVAL, "not aligned as a segment needs");
	}
}

/* Each end needs a stub in its own segment, since neither reaches the other. */
TEST(calls_between_segments)
{
	EACH_TARGET (target) {
		struct kld_object *object;
		unsigned sections[2];

		begin(target);
		map_apart(target->word_size == 8 ? 1UL << 33 : FAR_APART);
		request.flags = KLD_SPLIT_INIT;
		sections[0] = add_text(&module, ".text", 8);
		sections[1] = add_text(&module, ".init.text", 8);
		for (unsigned i = 0; i < 2; i++)
			add_call(&module, sections[i], 0,
			    add_symbol(&module, i ? "f" : "g", FUNCTION,
				sections[!i], 4),
			    0);
		object = must_link();
		for (unsigned i = 0; i < 2; i++) {
			kld_addr_t code = past_stub(object,
			    call_at(&recorder,
				section_address(object, sections[i])));

			/* A landing pad ends with a branch to the code. */
			if (target->machine == EM_AARCH64)
				code = call_at(&recorder, code + 4);
			CHECK_SAME(code,
			    section_address(object, sections[!i]) + 4);
		}
		end(object);
	}
}

TEST(text_in_two_regions)
{
	begin_with_sample(target_named("mips"), SHT_REL);
	map_apart(FAR_APART);
	distance = FAR_APART;
	request.flags = KLD_SPLIT_INIT;
	must_refuse(KLD_ENOEXEC, ".init.text+0x0: R_MIPS_26 against entry");
}

static void
refer_from_afar(const char *target, uint32_t type, size_t data_size)
{
	unsigned text;

	begin(target_named(target));
	map_apart(1UL << 33);
	text = add_text(&module, ".text", 8);
	add_reloc(&module, text, 4, type,
	    add_symbol(&module, "variable", GLOBAL,
		add_section(&module, ".data", SHT_PROGBITS, DATA, data_size),
		0),
	    0);
}

TEST(data_out_of_reach)
{
	refer_from_afar("amd64", R_X86_64_PC32, 8);
	must_refuse(KLD_ENOEXEC, "R_X86_64_PC32 against variable: the value");
	refer_from_afar("aarch64", R_AARCH64_ADR_PREL_PG_HI21, 8);
	must_refuse(KLD_ENOEXEC, "is out of range; place the module nearer");
}

/* It has no memory, but ld would not have left its symbols at address 0. */
TEST(empty_segment)
{
	struct kld_object *object;

	refer_from_afar("amd64", R_X86_64_PC32, 0);
	object = must_link();
	CHECK_SAME(recorder.calls[MAP], 1);
	ATF_CHECK(kld_lookup_in(object, "variable")->address != 0);
	end(object);
}

TEST(each_call_fails_in_turn)
{
	EACH_TARGET (target) {
		struct kld_object *object;
		unsigned calls;

		begin_with_sample(target, SHT_RELA);
		map_apart(FAR_APART);
		request.flags = KLD_SPLIT_INIT;
		object = must_link();
		calls = recorder.calls[MAP];
		ATF_REQUIRE(calls >= 5);
		kld_unload(object);
		recorder.failing = MAP;
		for (recorder.fail_at = 1; recorder.fail_at <= calls;
		     recorder.fail_at++) {
			must_fail(HOOK_ERROR, "no memory for the module");
			recorder_check_idle(&recorder);
		}
		end(NULL);
	}
}

/* The recorder keeps a mapping until all of it is back, once and no more. */
TEST(free_init_of_whole_regions)
{
	EACH_TARGET (target) {
		struct kld_object *object;

		begin_with_sample(target, SHT_RELA);
		map_apart(FAR_APART);
		rounds_up = true;
		request.flags = KLD_SPLIT_INIT;
		object = must_link();
		kld_free_init(object);
		CHECK_SAME(page_at(&recorder, home_of(KLD_INIT_TEXT)),
		    UNMAPPED);
		CHECK_SAME(page_at(&recorder, home_of(KLD_INIT_DATA)),
		    UNMAPPED);
		CHECK_SAME(page_at(&recorder, home_of(KLD_TEXT)), EXECUTABLE);
		ATF_CHECK(kld_lookup_in(object, "setup") == NULL);
		end(object);
	}
}

TEST(rounding_for_an_mpu)
{
	EACH_TARGET (target) {
		const kld_addr_t last = 511;
		struct kld_object *object;

		begin(target);
		map_apart(FAR_APART);
		rounds_up = true;
		add_text(&module, ".text", 300);
		add_section(&module, ".rodata", SHT_PROGBITS, RODATA, 257);
		object = must_link();
		CHECK_SAME(kld_segment(object, KLD_TEXT).size, 300);
		CHECK_SAME(page_at(&recorder, home_of(KLD_TEXT) + last),
		    EXECUTABLE);
		CHECK_SAME(page_at(&recorder, home_of(KLD_RODATA) + last),
		    READ_ONLY);
		CHECK_SAME(*bytes_at(&recorder, home_of(KLD_RODATA) + last), 0);
		end(object);
	}
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, kind_size_and_alignment);
	ATF_TP_ADD_TC(tp, calls_between_segments);
	ATF_TP_ADD_TC(tp, text_in_two_regions);
	ATF_TP_ADD_TC(tp, data_out_of_reach);
	ATF_TP_ADD_TC(tp, empty_segment);
	ATF_TP_ADD_TC(tp, each_call_fails_in_turn);
	ATF_TP_ADD_TC(tp, free_init_of_whole_regions);
	ATF_TP_ADD_TC(tp, rounding_for_an_mpu);
	return atf_no_error();
}
