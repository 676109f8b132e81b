/* Where symbols are sought and published, and what stays of them. */
#include <kobj/exports.h>

#include "trial.h"

static unsigned
add_function(const char *name, unsigned info)
{
	return add_symbol(&module, name, info, add_text(&module, ".text", 4),
	    0);
}

static struct kld_object *
link_provider(const char *name)
{
	struct kld_object *provider;

	add_function(name, FUNCTION);
	provider = must_link();
	begin_another();
	return provider;
}

/* The kernel has "near" too. Each module must use its own all the same. */
static void
check_two_are_private(void)
{
	struct kld_object *objects[2];
	unsigned strong = add_reference(add_function("near", FUNCTION));
	unsigned weak = add_reference(add_function("near4", WEAK));
	unsigned import = add_reference(add_import("far", GLOBAL));

	for (unsigned i = 0; i < 2; i++)
		objects[i] = must_link();
	for (unsigned i = 0; i < 2; i++) {
		const struct kld_definition *own = kld_lookup_in(objects[i],
		    "near");

		CHECK_SAME(own->address,
		    kld_segment(objects[i], KLD_TEXT).address);
		ATF_CHECK(own->object == objects[i]);
		CHECK_SAME(own->flags, KLD_FUNCTION);
		CHECK_SAME(referent(objects[i], strong), own->address);
		CHECK_SAME(referent(objects[i], import),
		    kernel_address(&recorder, "far"));
		CHECK_SAME(referent(objects[i], weak),
		    kld_lookup_in(objects[i], "near4")->address);
		ATF_CHECK(kld_lookup_in(objects[i], "far") == NULL);
	}
	CHECK_SAME(recorder.symbols.count, 0);
	kld_unload(objects[0]);
	end(objects[1]);
}

TEST(private_modules)
{
	EACH_TARGET (target) {
		begin(target);
		request.flags = KLD_PRIVATE;
		check_two_are_private();
	}
}

TEST(private_module_imports)
{
	struct kld_object *provider, *user;
	unsigned data;

	begin(target_named("arm"));
	provider = link_provider("f");
	request.flags = KLD_PRIVATE;
	data = add_reference(add_import("f", GLOBAL));
	user = must_link();
	CHECK_SAME(referent(user, data), kld_lookup_in(provider, "f")->address);
	ATF_CHECK(recorder.user == user && recorder.provider == provider);
	kld_unload(user);
	end(provider);
}

TEST(no_table)
{
	EACH_TARGET (target) {
		begin(target);
		recorder.port.symbols = NULL;
		check_two_are_private();

		begin(target);
		recorder.port.symbols = NULL;
		add_reference(add_import("missing", GLOBAL));
		kld_release_buckets(&recorder.port);
		must_refuse(KLD_ENOEXEC, "missing: undefined symbol");
	}
}

TEST(bind_now)
{
	EACH_TARGET (target) {
		struct kld_object *provider, *user;
		unsigned data, weak;

		begin(target);
		provider = link_provider("f");
		request.flags = KLD_BIND_NOW;
		data = add_reference(add_import("f", GLOBAL));
		weak = add_reference(add_import("late", WEAK));
		user = must_load();
		CHECK_SAME(referent(user, data),
		    kld_lookup_in(provider, "f")->address);
		ATF_CHECK(recorder.provider == provider);
		/* What arrives between the two steps is too late. */
		ATF_REQUIRE_EQ(checked_affix(&recorder, &user), 0);
		CHECK_SAME(referent(user, weak), 0);
		kld_unload(user);

		recorder.failing = HOLD;
		recorder.fail_at = 1;
		must_fail(HOOK_ERROR, "cannot hold");
		kld_unload(provider);
		must_refuse(KLD_ENOEXEC, "f: undefined symbol");
	}
}

/* The table comes first, then the scope, and then resolve. */
TEST(scope)
{
	static const struct kld_export_entry entries[] = {
		{ "near", 0x1000, KLD_EXPORT_LINK(0, 0) },
		{ "listed", 0x2000, KLD_EXPORT_LINK(1, 0) },
	};
	static const uint32_t bucket = 2;
	static const struct kld_exports exports = { { kld_find_export },
		entries, &bucket, 0 };
	struct kld_definition listed = { .address = 0x3000 };
	struct kld_object *object;
	unsigned data[3];

	begin(target_named("arm"));
	recorder.port.scope = &exports.scope;
	kld_define(&recorder.symbols, &listed, "listed");
	data[0] = add_reference(add_import("listed", GLOBAL));
	data[1] = add_reference(add_import("near", GLOBAL));
	data[2] = add_reference(add_import("far", GLOBAL));
	object = must_link();
	CHECK_SAME(referent(object, data[0]), 0x3000);
	CHECK_SAME(referent(object, data[1]), 0x1000);
	CHECK_SAME(referent(object, data[2]), kernel_address(&recorder, "far"));
	kld_unload(object);
	kld_table_remove(&recorder.symbols, &listed.node);

	begin_another();
	add_function("listed", FUNCTION);
	must_refuse(KLD_ENOEXEC, "listed: the kernel already defines it");
}

static struct kld_object *private_provider;

static bool
find_in_provider(const struct kld_scope *scope __attribute__((unused)),
    const char *name, kld_addr_t hash, struct kld_definition *found)
{
	const struct kld_definition *own = kld_lookup_in(private_provider,
	    name);

	CHECK_SAME(hash, kld_hash(name));
	if (own != NULL)
		*found = *own;
	return own != NULL;
}

TEST(scope_of_a_module)
{
	static const struct kld_scope scope = { find_in_provider };
	struct kld_object *user;
	unsigned data;

	begin(target_named("aarch64"));
	recorder.port.symbols = NULL;
	private_provider = link_provider("f");
	recorder.port.scope = &scope;
	data = add_reference(add_import("f", GLOBAL));
	user = must_link();
	CHECK_SAME(referent(user, data),
	    kld_lookup_in(private_provider, "f")->address);
	ATF_CHECK(
	    recorder.user == user && recorder.provider == private_provider);
	kld_unload(user);
	end(private_provider);
}

static unsigned questions[256];

static bool
count_question(void *cookie __attribute__((unused)), const char *name,
    struct kld_definition *found)
{
	questions[(unsigned char)*name]++;
	found->address = kernel_address(&recorder, "far");
	return *name == 'k' || *name == 'y';
}

/* Small pages and calls of several addends make the load start over. */
TEST(resolve_is_asked_once)
{
	static const unsigned modes[] = { 0, KLD_BIND_NOW, KLD_NEVER_YIELD };

	for (size_t mode = 0; mode < COUNT_OF(modes); mode++) {
		unsigned text, import;

		begin(target_named("arm"));
		recorder.port.resolve = count_question;
		recorder.port.page_size = 8;
		request.flags = modes[mode];
		memset(questions, 0, sizeof(questions));
		text = add_text(&module, ".text", 160);
		import = add_import("kernel's", GLOBAL);
		for (unsigned i = 0; i < 40; i++)
			add_call(&module, text, 4UL * i, import, 4L * i);
		add_reference(add_import("absent", WEAK));
		add_reference(add_function("strong", FUNCTION));
		add_reference(add_function("weak", WEAK));
		add_reference(add_function("yielding", WEAK));
		end(must_link());
		ATF_CHECK(recorder.calls[MAP] > 1);
		for (const char *first = "kaswy"; *first != '\0'; first++)
			CHECK_SAME(questions[(unsigned char)*first], 1);
	}
}

static bool locked;
static uint64_t released_as;

static uint64_t
fingerprint(const struct kld_node *node) /* NOLINT(misc-no-recursion) */
{
	if (node == NULL)
		return 1;
	return (uintptr_t)node->name + 3 * fingerprint(node->child[0]) +
	    5 * fingerprint(node->child[1]);
}

static uint64_t
table_fingerprint(void)
{
	uint64_t sum = (uintptr_t)recorder.symbols.buckets;

	for (size_t i = 0; i <= recorder.symbols.mask; i++)
		sum = 7 * sum + fingerprint(recorder.symbols.buckets[i]);
	return sum;
}

/* The table must be found as it was left, and no memory is taken meanwhile. */
static void
lock(void *cookie __attribute__((unused)), bool take)
{
	static size_t scratch;

	ATF_REQUIRE(locked != take);
	locked = take;
	if (take) {
		CHECK_SAME(table_fingerprint(), released_as);
		scratch = recorder.scratch;
	} else {
		CHECK_SAME(recorder.scratch, scratch);
	}
	released_as = table_fingerprint();
}

static void
add_many_exports(unsigned count)
{
	for (unsigned i = 0; i < count; i++) {
		char name[16];

		snprintf(name, sizeof(name), "s%u", i);
		add_symbol(&module, name, GLOBAL, SHN_ABS, i);
	}
}

TEST(every_change_is_locked)
{
	struct kld_object *object, *twin;

	begin(target_named("arm"));
	recorder.port.lock = lock;
	released_as = table_fingerprint();
	add_many_exports(300);
	add_function("function", FUNCTION);
	add_symbol(&module, "init", FUNCTION,
	    add_text(&module, ".init.text", 4), 0);
	request.flags = KLD_SPLIT_INIT;
	object = must_link();
	ATF_CHECK(recorder.symbols.mask > COUNT_OF(recorder.buckets));
	ATF_REQUIRE_EQ(checked_link(&recorder, request_module(false), &twin),
	    KLD_ENOEXEC);
	ATF_REQUIRE_EQ(kld_trim(object), 0);
	kld_free_init(object);
	end(object);
	ATF_CHECK(!locked);
	CHECK_SAME(table_fingerprint(), released_as);
}

static void
check_many_exports(unsigned count)
{
	for (unsigned i = 0; i < count; i++) {
		char name[16];

		snprintf(name, sizeof(name), "s%u", i);
		CHECK_SAME(kld_lookup(&recorder.symbols, name)->address, i);
	}
}

/* The last allocation is the buckets', which the table can do without. */
TEST(table_grows_and_shrinks)
{
	struct kld_object *object;

	begin(target_named("amd64"));
	add_many_exports(2000);
	object = must_link();
	ATF_CHECK(recorder.symbols.mask >= 2000);
	check_many_exports(2000);
	recorder.fail_at = recorder.calls[ALLOC];
	kld_release_buckets(&recorder.port);
	ATF_CHECK(recorder.symbols.buckets == recorder.buckets);
	check_many_exports(2000);
	kld_unload(object);

	recorder.failing = ALLOC;
	object = must_link();
	ATF_CHECK(recorder.symbols.buckets == recorder.buckets);
	check_many_exports(2000);
	kld_unload(object);

	recorder.fail_at = 0;
	end(must_link());
	ATF_CHECK(recorder.symbols.buckets == recorder.buckets);
}

TEST(trim)
{
	EACH_TARGET (target) {
		struct kld_object *object;
		struct kld_memory memory;
		kld_addr_t entry, offset;
		const char *name;
		uint64_t hash;
		size_t before;

		begin_with_sample(target, SHT_RELA);
		request.flags = KLD_SPLIT_INIT;
		object = must_link();
		hash = image_hash(object);
		entry = kld_lookup_in(object, "entry")->address;
		before = recorder.scratch;

		recorder.failing = ALLOC;
		recorder.fail_at = recorder.calls[ALLOC] + 1;
		ATF_REQUIRE_EQ(kld_trim(object), KLD_ENOMEM);
		CHECK_SAME(recorder.scratch, before);
		ATF_CHECK(kld_locate(object, entry, &name, &offset));

		ATF_REQUIRE_EQ(kld_trim(object), 0);
		ATF_REQUIRE_EQ(kld_trim(object), 0);
		ATF_CHECK(recorder.scratch < before);
		CHECK_SAME(image_hash(object), hash);
		CHECK_SAME(kld_lookup(&recorder.symbols, "entry")->address,
		    entry);
		CHECK_SAME(kld_section_count(object) +
			kld_symbol_count(object) + count_stubs(object),
		    0);
		ATF_CHECK(!kld_locate(object, entry, &name, &offset));
		ATF_CHECK(!kld_find_section(object, ".text", &memory));
		kld_free_init(object);
		ATF_CHECK(kld_lookup(&recorder.symbols, "setup") == NULL);
		end(object);
	}
}

TEST(lazy_object_is_not_trimmed)
{
	struct kld_object *object;

	begin_with_sample(target_named("vax"), SHT_RELA);
	request.flags = KLD_LAZY;
	object = must_link();
	ATF_CHECK_EQ(kld_trim(object), KLD_EINVAL);
	check_said("it binds lazily");
	ATF_CHECK(kld_symbol_count(object) != 0);
	end(object);
}

/* tests/firmware has the figures of a 32-bit CPU. */
TEST(peak_for_one_function)
{
	EACH_TARGET (target) {
		struct kld_object *object;

		begin(target);
		add_call(&module, add_text(&module, ".text", 20), 0,
		    add_import("far", GLOBAL), 0);
		add_function("f", FUNCTION);
		ATF_REQUIRE_EQ(checked_link(&recorder, request_module(true),
				   &object),
		    0);
		ATF_CHECK(recorder.peak_scratch <= 3072);
		end(object);
	}
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, private_modules);
	ATF_TP_ADD_TC(tp, private_module_imports);
	ATF_TP_ADD_TC(tp, no_table);
	ATF_TP_ADD_TC(tp, bind_now);
	ATF_TP_ADD_TC(tp, scope);
	ATF_TP_ADD_TC(tp, scope_of_a_module);
	ATF_TP_ADD_TC(tp, resolve_is_asked_once);
	ATF_TP_ADD_TC(tp, every_change_is_locked);
	ATF_TP_ADD_TC(tp, table_grows_and_shrinks);
	ATF_TP_ADD_TC(tp, trim);
	ATF_TP_ADD_TC(tp, lazy_object_is_not_trimmed);
	ATF_TP_ADD_TC(tp, peak_for_one_function);
	return atf_no_error();
}
