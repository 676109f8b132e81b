/* Hooks that fail, and many loads in a row. */
#include "trial.h"

static const struct {
	int error;
	const char *message;
} outcomes[HOOKS] = {
	[ALLOC] = { KLD_ENOMEM, "module: no memory for the loader's tables" },
	[READ] = { HOOK_ERROR, "module: cannot read the file at offset 0x" },
	[MAP] = { HOOK_ERROR, "module: no memory for the module, which needs" },
	[HOLD] = { HOOK_ERROR, "module: cannot hold module, which defines" },
	[PROTECT] = { HOOK_ERROR, "module: cannot protect its" },
};

/* After each failure the same load must succeed. Returns how many calls. */
static unsigned
fail_each_call(enum hook hook)
{
	const size_t scratch = recorder.scratch;
	const struct mapping *mappings = recorder.mappings;
	struct kld_object *object = must_link();
	uint64_t hash = image_hash(object);

	kld_unload(object);
	recorder.failing = hook;
	for (unsigned call = 1;; call++) {
		int error;

		recorder.fail_at = call;
		error = checked_link(&recorder, request_module(true), &object);
		recorder.fail_at = 0;
		if (recorder.calls[hook] < call) {
			kld_unload(object);
			return call - 1;
		}
		check_said(outcomes[hook].message);
		ATF_REQUIRE_EQ(error, outcomes[hook].error);
		CHECK_SAME(recorder.scratch, scratch);
		ATF_REQUIRE(recorder.mappings == mappings);
		ATF_REQUIRE(kld_lookup(&recorder.symbols, "entry") == NULL);

		object = must_link();
		if (!(request.flags & KLD_LAZY))
			CHECK_SAME(image_hash(object), hash);
		kld_unload(object);
	}
}

/* The sample, with a dependency, an order, stubs and a second layout. */
static struct kld_object *
begin_with_provider(const struct target *target)
{
	struct kld_object *provider;

	begin(target);
	recorder.port.page_size = 8;
	if (target->machine == EM_ARM)
		recorder.port.features = KLD_ARM_BE8;
	add_symbol(&module, "provided", FUNCTION, add_text(&module, ".text", 4),
	    0);
	provider = must_link();
	discard_object(&module);
	begin_sample(&module, target, SHT_CREL, "provided");
	request.flags = KLD_SPLIT_INIT | lazy_if_possible(target);
	request.order = kld_order_by_text;
	request.order_arg = &sample_order;
	add_reference(add_import("provided", GLOBAL));
	return provider;
}

TEST(each_hook_in_turn)
{
	EACH_TARGET (target) {
		struct kld_object *provider = begin_with_provider(target);

		for (enum hook hook = 0; hook < HOOKS; hook++)
			ATF_CHECK(fail_each_call(hook) != 0);
		end(provider);
	}
}

TEST(each_hook_prelinked)
{
	EACH_TARGET (target) {
		struct kld_object *provider = begin_with_provider(target);

		prelink_module(&sample_order, false);
		request.order = NULL;
		for (enum hook hook = 0; hook < HOOKS; hook++)
			ATF_CHECK(fail_each_call(hook) != 0);
		end(provider);
	}
}

/* Tables that grow and pools that take another chunk allocate in mid-walk. */
TEST(while_tables_grow)
{
	EACH_TARGET (target) {
		unsigned text;

		begin(target);
		request.flags = lazy_if_possible(target);
		text = add_text(&module, ".text", 1600);
		for (size_t i = 0; i < 200; i++) {
			char name[32];
			unsigned symbol;

			snprintf(name, sizeof(name), "%s%zu",
			    i < 100 ? "far" : "late", 4 * i);
			symbol = add_import(name, GLOBAL);
			add_call(&module, text, 8 * i, symbol, 0);
			add_slot_use(&module, text, 8 * i + 4, symbol);
		}
		ATF_CHECK(fail_each_call(ALLOC) > 10);
		end(NULL);
	}
}

/* A conditional branch of Thumb's reaches 1 MiB. */
TEST(with_islands)
{
	static const char *const names[] = { "far1", "late1" };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		begin(target_named("arm"));
		recorder.port.features = KLD_ARMV7;
		add_reloc(&module, add_text(&module, ".text", 0x100100), 0,
		    R_ARM_THM_JUMP19, add_import(names[i], GLOBAL), -4);
		ATF_CHECK(fail_each_call(ALLOC) != 0);
		end(NULL);
	}
}

TEST(with_default_versions)
{
	begin(target_named("arm"));
	add_symbol(&module, "api@@V2", FUNCTION, add_text(&module, ".text", 4),
	    0);
	ATF_CHECK(fail_each_call(ALLOC) != 0);
	end(NULL);
}

TEST(with_padding_and_labels)
{
	begin(target_named("riscv64"));
	discard_object(&module);
	begin_riscv_sample(&module, recorder.target, SHT_RELA);
	/* The room for the symbols that are kept must then grow. */
	for (size_t i = 0; i < 1200; i++)
		add_symbol(&module, i % 2 ? ".L1" : "kept", LOCAL, SHN_ABS, i);
	for (enum hook hook = ALLOC; hook <= MAP; hook++)
		ATF_CHECK(fail_each_call(hook) > 1);
	end(NULL);
}

static int
refuse_to_order(struct kld_object *object __attribute__((unused)),
    const void *error, unsigned *ranks __attribute__((unused)))
{
	kld_print(&recorder.port, "no order today\n");
	return *(const int *)error;
}

TEST(order_hook)
{
	static const int error = HOOK_ERROR;

	begin_with_sample(target_named("arm"), SHT_REL);
	request.order = refuse_to_order;
	request.order_arg = &error;
	must_refuse(HOOK_ERROR, "no order today");
}

TEST(misaligned_memory)
{
	begin_with_sample(target_named("arm"), SHT_REL);
	recorder.base += 8;
	must_refuse(KLD_EINVAL, "not page-aligned");
}

TEST(ten_thousand_cycles)
{
	struct kld_object *provider = begin_with_provider(target_named("arm"));
	size_t scratch = recorder.scratch;

	for (unsigned i = 0; i < 10000; i++) {
		struct kld_object *object = must_link();

		if (i % 2)
			kld_free_init(object);
		kld_unload(object);
		CHECK_SAME(recorder.scratch, scratch);
	}
	end(provider);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, each_hook_in_turn);
	ATF_TP_ADD_TC(tp, each_hook_prelinked);
	ATF_TP_ADD_TC(tp, while_tables_grow);
	ATF_TP_ADD_TC(tp, with_islands);
	ATF_TP_ADD_TC(tp, with_default_versions);
	ATF_TP_ADD_TC(tp, with_padding_and_labels);
	ATF_TP_ADD_TC(tp, order_hook);
	ATF_TP_ADD_TC(tp, misaligned_memory);
	ATF_TP_ADD_TC(tp, ten_thousand_cycles);
	return atf_no_error();
}
