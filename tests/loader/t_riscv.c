/* What RISC-V asks of the loader: labels that go, and pairs at any distance. */
#include "trial.h"

static const char *const widths[] = { "riscv32", "riscv64" };

static void
begin_riscv(const char *name)
{
	begin(target_named(name));
	discard_object(&module);
	begin_riscv_sample(&module, recorder.target, SHT_RELA);
}

TEST(labels_are_not_kept)
{
	for (size_t i = 0; i < COUNT_OF(widths); i++) {
		static const char *const kept[] = { "", "local", "entry",
			"near_data", "late_data", "late", "far" };
		struct kld_symbol_info symbol;
		struct kld_object *object;
		kld_addr_t text, offset;
		const char *name;

		begin_riscv(widths[i]);
		object = must_link();
		text = kld_segment(object, KLD_TEXT).address;
		CHECK_SAME(kld_symbol_count(object), COUNT_OF(kept));
		for (unsigned j = 0; j < COUNT_OF(kept); j++) {
			kld_symbol(object, j, &symbol);
			ATF_CHECK_STREQ(symbol.name, kept[j]);
		}
		/* Two paddings of 14 bytes have become 12 and 2. */
		CHECK_SAME(kld_lookup(&recorder.symbols, "entry")->address,
		    text + 16);
		ATF_REQUIRE(kld_locate(object, text + 50, &name, &offset));
		ATF_CHECK_STREQ(name, "local");
		CHECK_SAME(offset, 2);
		ATF_REQUIRE(kld_locate(object, text + 88, &name, &offset));
		ATF_CHECK_STREQ(name, "far");
		end(object);
	}
}

/* Runs of idle labels, of labels in use and of variables cross every border. */
TEST(idle_labels_are_passed_over)
{
	const size_t count = 6000;
	size_t variables = 0, kind = 0;
	struct kld_object *object;
	unsigned data;

	begin(target_named("riscv64"));
	data = add_section(&module, ".data", SHT_PROGBITS, DATA, 8 * count);
	for (size_t i = 0; i < count; i++) {
		unsigned symbol;

		kind = next_random() % 40 == 0 ? next_random() % 3 : kind;
		symbol = add_symbol(&module, kind == 2 ? "variable" : ".L1",
		    LOCAL, data, 8 * i);
		variables += kind == 2;
		if (kind != 0)
			add_pointer(&module, data, 8 * i, symbol);
		else
			put_number(false,
			    part(&module, data)->contents.bytes + 8 * i, 8,
			    MODULE_BASE + 8 * i);
	}
	for (int by_hook = 0; by_hook < 2; by_hook++) {
		ATF_REQUIRE_EQ(checked_link(&recorder, request_module(by_hook),
				   &object),
		    0);
		CHECK_SAME(kld_symbol_count(object), 1 + variables);
		for (size_t i = 0; i < count; i++)
			CHECK_SAME(pointer_at(&recorder, MODULE_BASE + 8 * i),
			    MODULE_BASE + 8 * i);
		kld_unload(object);
	}
	end(NULL);
}

/* Every low half comes before every high half, and in the opposite order. */
static unsigned long
work_for_pairs(size_t count)
{
	unsigned text, target;
	struct kld_object *object;
	kld_addr_t address;
	unsigned long before;

	begin(target_named("riscv64"));
	text = add_section(&module, ".text", SHT_PROGBITS, TEXT, 8 * count);
	for (size_t i = 0; i < count; i++)
		add_reloc(&module, text, 4 * i, R_RISCV_PCREL_LO12_I,
		    add_symbol(&module, ".L0 ", LOCAL, text,
			4 * (2 * count - 1 - i)),
		    0);
	target = add_symbol(&module, "own", GLOBAL, text, 0);
	for (size_t i = 2 * count; i-- > count;)
		add_reloc(&module, text, 4 * i, R_RISCV_PCREL_HI20, target, 0);
	request_module(false);
	before = work;
	object = must_link();
	before = work - before;
	address = section_address(object, text);
	for (size_t i = 0; i < count; i++)
		CHECK_SAME(get_number(false,
			       bytes_at(&recorder, address + 4 * i), 4) >>
			20,
		    -(4 * (2 * count - 1 - i)) % 4096);
	end(object);
	return before;
}

TEST(pairs_take_linear_time)
{
	ATF_CHECK(work_for_pairs(32000) < 10 * work_for_pairs(4000));
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, labels_are_not_kept);
	ATF_TP_ADD_TC(tp, idle_labels_are_passed_over);
	ATF_TP_ADD_TC(tp, pairs_take_linear_time);
	return atf_no_error();
}
