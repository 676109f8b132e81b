/* A random order from a port's own source. link/t_shuffle tests uniformity. */
#include "trial.h"

#define ROUNDS 200

static uint32_t
fair(void *cookie __attribute__((unused)))
{
	return next_random() << 16 ^ next_random();
}

static uint32_t
stuck(void *cookie __attribute__((unused)))
{
	return 0;
}

static struct kld_shuffle shuffle;

static void
begin_shuffled(uint32_t (*source)(void *), const struct kld_order_text *keep)
{
	begin(target_named("amd64"));
	shuffle = (struct kld_shuffle){ source, NULL, keep };
	request.order = kld_order_at_random;
	request.order_arg = &shuffle;
}

/* Zero is among the bits that no number below three can be fairly made of. */
TEST(stuck_source_still_loads)
{
	struct kld_object *object;
	kld_addr_t places = 0;
	unsigned texts[8];

	begin_shuffled(stuck, NULL);
	for (size_t i = 0; i < COUNT_OF(texts); i++)
		texts[i] = add_text(&module, ".text.f", 16);
	object = must_link();
	for (size_t i = 0; i < COUNT_OF(texts); i++)
		places |= 1U
		    << (section_address(object, texts[i]) - MODULE_BASE) / 16;
	CHECK_SAME(places, 0xff);
	end(object);
}

TEST(commons_move_and_stay_aligned)
{
	unsigned commons[4], were_first = 0;

	begin_shuffled(fair, NULL);
	add_import("near", GLOBAL);
	for (unsigned i = 0; i < COUNT_OF(commons); i++) {
		commons[i] = add_symbol(&module, &"abcd"[i], GLOBAL, SHN_COMMON,
		    2U << i);
		SET_SYMBOL(&module, commons[i], st_size, 2);
	}
	for (unsigned round = 0; round < ROUNDS; round++) {
		struct kld_object *object = must_link();

		for (unsigned i = 0; i < COUNT_OF(commons); i++) {
			kld_addr_t address = symbol_address(object, commons[i]);

			CHECK_SAME(address % (2U << i), 0);
			for (unsigned j = 0; j < i; j++)
				ATF_CHECK(address !=
				    symbol_address(object, commons[j]));
			were_first |= (address == MODULE_BASE ? 1U : 0) << i;
		}
		kld_unload(object);
	}
	CHECK_SAME(were_first, 0xf);
	end(NULL);
}

TEST(sets_and_listed_sections_stay_whole)
{
	static const char lines[] = ".text.b\n.text.a\nset\n";
	static const struct kld_order_text keep = { "keep", lines,
		sizeof(lines) - 1 };
	unsigned a, b, members[2], moves = 0;

	begin_shuffled(fair, &keep);
	a = add_text(&module, ".text.a", 16);
	members[0] = add_section(&module, "set", SHT_PROGBITS, DATA, 8);
	add_text(&module, ".text.cold", 16);
	add_section(&module, ".data", SHT_PROGBITS, DATA, 8);
	b = add_text(&module, ".text.b", 16);
	members[1] = add_section(&module, "set", SHT_PROGBITS, DATA, 8);
	for (unsigned round = 0; round < ROUNDS; round++) {
		struct kld_object *object = must_link();

		CHECK_SAME(section_address(object, a),
		    section_address(object, b) + 16);
		CHECK_SAME(section_address(object, members[1]),
		    section_address(object, members[0]) + 8);
		moves += section_address(object, b) != MODULE_BASE;
		kld_unload(object);
	}
	ATF_CHECK(moves != 0 && moves != ROUNDS);
	end(NULL);
}

static bool
warns_of(size_t text_size, size_t function_size)
{
	bool warned;

	begin_shuffled(fair, NULL);
	add_text(&module, ".text", text_size);
	add_section(&module, ".data", SHT_PROGBITS, DATA, 8);
	add_text(&module, ".text.f", function_size);
	kld_unload(must_link());
	warned = strstr(recorder.messages, "-ffunction-sections") != NULL;
	end(NULL);
	return warned;
}

TEST(one_text_draws_a_warning)
{
	ATF_CHECK(warns_of(17, 16));
	ATF_CHECK(!warns_of(16, 16));
	ATF_CHECK(!warns_of(0, 0));
}

TEST(no_memory)
{
	struct kld_object *object;

	begin_shuffled(fair, &sample_order);
	discard_object(&module);
	begin_sample(&module, recorder.target, SHT_RELA, "near");
	for (unsigned i = 0; i < 1000; i++)
		add_text(&module, ".text.f", 4);
	object = link_after_each_failed_alloc();
	ATF_CHECK(recorder.fail_at > 1);
	end(object);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, stuck_source_still_loads);
	ATF_TP_ADD_TC(tp, commons_move_and_stay_aligned);
	ATF_TP_ADD_TC(tp, sets_and_listed_sections_stay_whole);
	ATF_TP_ADD_TC(tp, one_text_draws_a_warning);
	ATF_TP_ADD_TC(tp, no_memory);
	return atf_no_error();
}
