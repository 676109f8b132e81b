/* Input past a limit is refused at once, and input at it is not. */
#include "trial.h"

/* The file may claim more bytes than it has: none of them may be read. */
static void
refuse_at_once(size_t claimed_size, const char *message)
{
	struct kld_object *object;

	request_module(true);
	if (claimed_size != 0)
		request.source.size = claimed_size;
	recorder.scratch_cap = 32768;
	work = 0;
	ATF_CHECK_EQ(checked_load(&recorder, &request, &object), KLD_EFBIG);
	ATF_CHECK_MSG(work < 250000, "%lu reads of memory", work);
	check_said(message);
	CHECK_SAME(recorder.calls[MAP], 0);
	end(NULL);
}

static void
set_order(struct kld_order_text *order)
{
	request.order = kld_order_by_text;
	request.order_arg = order;
}

TEST(defaults)
{
	static char name[KLD_MAX_NAME_LENGTH + 2];
	struct kld_order_text order = { "order", "", KLD_MAX_ORDER_SIZE + 1 };

	memset(name, 'x', sizeof(name) - 1);
	EACH_TARGET (target) {
		begin(target);
		refuse_at_once(KLD_MAX_FILE_SIZE + 1,
		    "the file's size is past the limit of 1073741824");

		begin(target);
		finish_object(&module);
		SET_HEADER(&module, e_shnum, 0);
		SET_SECTION(&module, 0, sh_size, KLD_MAX_SECTIONS + 1);
		refuse_at_once(KLD_MAX_FILE_SIZE,
		    "the number of sections is past the limit of 4194304");

		begin(target);
		finish_object(&module);
		SET_SECTION(&module, SYMBOLS, sh_size,
		    (KLD_MAX_SYMBOLS + 1) *
			part(&module, SYMBOLS)->contents.size);
		refuse_at_once(KLD_MAX_FILE_SIZE,
		    "the number of symbols is past the limit of 4194304");

		begin(target);
		add_section(&module, ".bss", SHT_NOBITS, DATA,
		    KLD_MAX_MEMORY_SIZE + 1);
		refuse_at_once(0, "in memory is past the limit of 536870912");

		begin(target);
		add_import(name, GLOBAL);
		refuse_at_once(0, "of a name is past the limit of 8192");

		begin(target);
		set_order(&order);
		refuse_at_once(0, "order file is past the limit of 67108864");
	}
}

/* Two sections whose sizes and alignments are as given. */
static void
refuse_pair(const struct target *target, uint64_t size, uint64_t align)
{
	begin(target);
	recorder.port.limits.memory_size = SIZE_MAX;
	add_text(&module, ".text", 4);
	for (int i = 0; i < 2; i++) {
		unsigned bss = add_section(&module, ".bss", SHT_NOBITS, DATA,
		    size);

		SET_SECTION(&module, bss, sh_addralign, align);
	}
	refuse_at_once(0, "in memory is past the limit of 1073741824");
}

TEST(sums_do_not_wrap)
{
	EACH_TARGET (target) {
		uint64_t half = 1UL << (8 * target->word_size - 1);

		refuse_pair(target, half, 1);
		refuse_pair(target, 2 * half - 1, 1);
		refuse_pair(target, 1, half);
		refuse_pair(target, 0, half);
		refuse_pair(target, (1UL << 29) + 1, 1);
	}
}

/* The refusal comes before the bad symbol that follows them is reached. */
static void
refuse_commons(unsigned count, uint64_t size, uint64_t align)
{
	begin(target_named("arm"));
	while (count-- > 0) {
		unsigned symbol = add_symbol(&module, "", LOCAL, SHN_COMMON,
		    align);

		SET_SYMBOL(&module, symbol, st_size, size);
	}
	add_symbol(&module, "bad", LOCAL, SHN_LORESERVE, 0);
	refuse_at_once(0, "size in memory is past the limit");
}

TEST(commons)
{
	refuse_commons(3, KLD_MAX_MEMORY_SIZE, 1);
	refuse_commons(1, KLD_MAX_MEMORY_SIZE + 1, 1);
	refuse_commons(1, 1, 2 * KLD_MAX_MEMORY_SIZE);
}

/* The module loads with a limit of so much, and not with one less. */
static void
check_edge(size_t *limit, size_t need, const char *message)
{
	*limit = need;
	kld_unload(must_link());
	*limit = need - 1;
	must_fail(KLD_EFBIG, message);
	*limit = 0;
}

TEST(set_by_the_port)
{
	struct kld_limits *limits = &recorder.port.limits;
	struct kld_order_text order = sample_order;

	EACH_TARGET (target) {
		begin_with_sample(target, SHT_REL);
		finish_object(&module);
		check_edge(&limits->file_size, module.file.size, "file's size");
		check_edge(&limits->sections, module.section_count, "sections");
		check_edge(&limits->symbols, module.symbol_count, "symbols");
		check_edge(&limits->memory_size, 3 * 4096UL, "size in memory");
		check_edge(&limits->name_length, strlen("__stop_link_set"),
		    "length of a name");
		set_order(&order);
		check_edge(&limits->order_size, order.size, "order file");
		end(NULL);
	}
}

TEST(long_name_anywhere)
{
	for (size_t before = 0; before < 45; before++) {
		begin(target_named("arm"));
		for (size_t i = 0; i < before; i++)
			add_import("", GLOBAL);
		add_import("name_of_twenty_bytes", GLOBAL);
		check_edge(&recorder.port.limits.name_length, 20, "of a name");
		end(NULL);
	}
}

TEST(order_files)
{
	struct kld_order_text order = { "order", "\nname_of_twenty_bytes", 21 };

	begin_with_sample(target_named("arm"), SHT_REL);
	set_order(&order);
	check_edge(&recorder.port.limits.name_length, 20, "order:2: name is");
	order = sample_order;
	for (size_t steps = 1; steps < 40; steps++) {
		recorder.port.limits.glob_steps = steps;
		must_fail(KLD_EFBIG, "order:3: globs are past the limit");
	}
	end(NULL);
}

/* Each glob has matched by the name's tenth byte, and waits for its end. */
TEST(globs_that_wait)
{
	enum { PREFIX = 10, GLOBS = 1 << PREFIX, STEPS = 100000 };
	static char name[KLD_MAX_NAME_LENGTH + 1], text[GLOBS][PREFIX + 2];
	struct kld_order_text order = { "order", text[0], sizeof(text) };

	for (unsigned i = 0; i < GLOBS; i++) {
		for (unsigned bit = 0; bit < PREFIX; bit++)
			text[i][bit] = i >> bit & 1 ? 'x' : '?';
		text[i][PREFIX] = '*';
		text[i][PREFIX + 1] = '\n';
	}
	begin(target_named("arm"));
	add_text(&module, memset(name, 'x', sizeof(name) - 1), 4);
	set_order(&order);
	recorder.port.limits.glob_steps = STEPS;
	work = 0;
	must_refuse(KLD_EFBIG, "globs are past the limit of 100000 steps");
	ATF_CHECK_MSG(work < 50UL * STEPS, "%lu reads of memory", work);
}

/* Together with a size past the limit, these come to 2^64 and a little. */
TEST(alignments_do_not_wrap)
{
	begin(target_named("amd64"));
	for (unsigned bit = 30; bit < 64; bit++) {
		unsigned bss = add_section(&module, ".bss", SHT_NOBITS, DATA,
		    1);

		SET_SECTION(&module, bss, sh_addralign, 1UL << bit);
	}
	refuse_at_once(0, "size in memory is past the limit");
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, defaults);
	ATF_TP_ADD_TC(tp, sums_do_not_wrap);
	ATF_TP_ADD_TC(tp, commons);
	ATF_TP_ADD_TC(tp, set_by_the_port);
	ATF_TP_ADD_TC(tp, long_name_anywhere);
	ATF_TP_ADD_TC(tp, order_files);
	ATF_TP_ADD_TC(tp, globs_that_wait);
	ATF_TP_ADD_TC(tp, alignments_do_not_wrap);
	return atf_no_error();
}
