/* The two steps: who defines a symbol, and when it is bound. */
#include "trial.h"

/* A module that defines one name, as the start of its text. */
static struct kld_object *
provide(const char *name, unsigned info)
{
	struct kld_object *object;

	add_symbol(&module, name, info, add_text(&module, ".text", 4), 0);
	object = must_link();
	begin_another();
	return object;
}

static kld_addr_t
text_of(const struct kld_object *object)
{
	return kld_segment(object, KLD_TEXT).address;
}

/* The user is loaded first, as it is when its dependencies are not known. */
TEST(module_to_module)
{
	EACH_TARGET (target) {
		struct kld_object *user, *provider;
		unsigned data;

		begin(target);
		request.owner = &data;
		data = add_reference(add_import("f", GLOBAL));
		user = must_load();
		ATF_CHECK(kld_owner(user) == &data);
		begin_another();
		provider = provide("f", FUNCTION);
		ATF_CHECK(recorder.user == NULL);

		ATF_REQUIRE(checked_affix(&recorder, &user) == 0);
		CHECK_SAME(referent(user, data), text_of(provider));
		ATF_CHECK(recorder.user == user);
		ATF_CHECK(recorder.provider == provider);
		kld_unload(user);
		end(provider);
	}
}

TEST(provider_leaves_between_steps)
{
	struct kld_object *user, *provider;

	begin(target_named("arm"));
	provider = provide("f", FUNCTION);
	add_reference(add_import("f", GLOBAL));
	user = must_load();
	kld_unload(provider);
	ATF_CHECK_EQ(checked_affix(&recorder, &user), KLD_ENOEXEC);
	check_said("1 symbol is missing");
	end(NULL);
}

TEST(exports_begin_at_affix)
{
	struct kld_object *object;

	begin_with_sample(target_named("arm"), SHT_REL);
	object = must_load();
	ATF_CHECK(kld_lookup(&recorder.symbols, "entry") == NULL);
	kld_unload(object);
	object = must_link();
	ATF_CHECK(kld_lookup(&recorder.symbols, "entry")->object == object);
	CHECK_SAME(kld_lookup(&recorder.symbols, "entry")->flags, KLD_FUNCTION);
	CHECK_SAME(kld_lookup(&recorder.symbols, "fallback")->flags, KLD_WEAK);
	end(object);
}

TEST(every_missing_symbol_is_named)
{
	unsigned first;

	begin(target_named("amd64"));
	add_reference(first = add_import("first", GLOBAL));
	add_reference(first);
	add_import("unused", GLOBAL);
	add_reference(add_import("__start_nothing", GLOBAL));
	add_reference(add_import("_GLOBAL", GLOBAL));
	add_reference(add_import("__sign", GLOBAL));
	must_refuse(KLD_ENOEXEC,
	    "module: .data+0x0: R_X86_64_64 against first: undefined symbol\n"
	    "module: .data+0x0: R_X86_64_64 against __start_nothing: "
	    "undefined symbol\n"
	    "module: .data+0x0: R_X86_64_64 against _GLOBAL: undefined symbol\n"
	    "module: .data+0x0: R_X86_64_64 against __sign: undefined symbol\n"
	    "module: 4 symbols are missing");
}

/* With no optional hook, and the kernel's symbols in the table. */
TEST(least_port)
{
	struct kld_definition ticks = { .address = 0x1234 }, again = { 0 };
	struct kld_object *provider, *user;
	unsigned kernels, modules;

	begin(target_named("arm"));
	recorder.port.resolve = NULL;
	recorder.port.hold = NULL;
	ATF_CHECK(kld_define(&recorder.symbols, &ticks, "ticks") == NULL);
	ATF_CHECK(kld_define(&recorder.symbols, &again, "ticks") == &ticks);
	provider = provide("f", FUNCTION);
	add_text(&module, ".text", 4);
	kernels = add_reference(add_import("ticks", GLOBAL));
	modules = add_reference(add_import("f", GLOBAL));
	recorder.port.sync = NULL;
	recorder.port.protect = NULL;
	user = must_load();
	CHECK_SAME(referent(user, kernels), 0x1234);
	ATF_REQUIRE(recorder.target->affix(user) == 0);
	CHECK_SAME(referent(user, modules), text_of(provider));
	kld_table_remove(&recorder.symbols, &ticks.node);
	kld_unload(user);
	end(provider);
}

TEST(weak_reference)
{
	EACH_TARGET (target) {
		struct kld_object *provider, *user;
		unsigned absent, present;

		begin(target);
		provider = provide("present", GLOBAL);
		absent = add_reference(add_import("absent", WEAK));
		present = add_reference(add_import("present", WEAK));
		user = must_link();
		CHECK_SAME(referent(user, absent), 0);
		CHECK_SAME(referent(user, present), text_of(provider));
		kld_unload(user);
		end(provider);
	}
}

static bool
depends_on_all(void *cookie __attribute__((unused)),
    struct kld_object *user __attribute__((unused)),
    struct kld_object *provider __attribute__((unused)))
{
	return true;
}

/* Whether a module that defines f, and uses it, gets an older module's. */
static bool
yields(unsigned older, unsigned newer, bool required)
{
	struct kld_object *first, *second;
	unsigned data;
	bool yielded;

	begin(target_named("arm"));
	recorder.port.depends = required ? depends_on_all : NULL;
	first = provide("f", older);
	data = add_reference(
	    add_symbol(&module, "f", newer, add_text(&module, ".text", 4), 0));
	second = must_link();
	yielded = referent(second, data) != text_of(second);
	if (yielded)
		CHECK_SAME(referent(second, data), text_of(first));
	ATF_CHECK(recorder.provider == (yielded ? first : NULL));
	kld_unload(second);
	ATF_CHECK(kld_lookup(&recorder.symbols, "f")->object == first);
	end(first);
	return yielded;
}

TEST(weak_and_unique_definitions)
{
	const unsigned unique = ELF32_ST_INFO(STB_GNU_UNIQUE, STT_OBJECT);

	for (int required = 0; required < 2; required++) {
		CHECK_SAME(yields(GLOBAL, WEAK, required), (bool)required);
		CHECK_SAME(yields(WEAK, WEAK, required), (bool)required);
		CHECK_SAME(yields(unique, unique, required), (bool)required);
		ATF_CHECK(!yields(WEAK, GLOBAL, required));
		ATF_CHECK(!yields(GLOBAL, LOCAL, required));
	}
}

static struct kld_object *
exporter_of(const char *name)
{
	const struct kld_definition *found = kld_lookup(&recorder.symbols,
	    name);

	return found ? found->object : NULL;
}

TEST(global_displaces_weak)
{
	struct kld_object *weak, *strong;

	begin(target_named("arm"));
	weak = provide("f", WEAK);
	strong = provide("f", GLOBAL);
	ATF_CHECK(exporter_of("f") == strong);
	add_symbol(&module, "f", GLOBAL, add_text(&module, ".text", 4), 0);
	must_fail(KLD_ENOEXEC, "duplicate symbol f");
	kld_unload(weak);
	ATF_CHECK(exporter_of("f") == strong);
	kld_unload(strong);
	ATF_CHECK(exporter_of("f") == NULL);
	end(must_link());
}

TEST(duplicates)
{
	struct kld_object *first;
	unsigned text;

	begin(target_named("arm"));
	add_symbol(&module, "same", GLOBAL, SHN_ABS, 7);
	first = provide("f", GLOBAL);
	text = add_text(&module, ".text", 4);
	add_symbol(&module, "fresh", GLOBAL, text, 0);
	add_symbol(&module, "same", GLOBAL, SHN_ABS, 7);
	add_symbol(&module, "f", GLOBAL, text, 0);
	add_symbol(&module, "near", GLOBAL, text, 0);
	must_fail(KLD_ENOEXEC, "duplicate symbol f: module already defines it");
	check_said("duplicate symbol near: the kernel already defines it");
	ATF_CHECK(strstr(recorder.messages, "same") == NULL);
	ATF_CHECK(kld_lookup(&recorder.symbols, "fresh") == NULL);
	ATF_CHECK(kld_lookup(&recorder.symbols, "f")->object == first);
	end(first);
}

TEST(visibility)
{
	for (unsigned other = STV_DEFAULT; other <= STV_PROTECTED; other++) {
		struct kld_object *object;
		unsigned symbol;

		begin(target_named("arm"));
		symbol = add_symbol(&module, "g", GLOBAL, SHN_ABS, 1);
		SET_SYMBOL(&module, symbol, st_other, other);
		object = provide("local", LOCAL);
		ATF_CHECK(kld_lookup(&recorder.symbols, "local") == NULL);
		CHECK_SAME(kld_lookup(&recorder.symbols, "g") == NULL,
		    other == STV_HIDDEN || other == STV_INTERNAL);
		end(object);
	}
}

static unsigned lookups;

static bool
count_lookup(void *cookie __attribute__((unused)),
    const char *name __attribute__((unused)), struct kld_definition *found)
{
	found->address = 0x1000;
	return ++lookups;
}

TEST(one_lookup_a_symbol)
{
	unsigned symbol;

	begin(target_named("arm"));
	recorder.port.resolve = count_lookup;
	symbol = add_import("f", GLOBAL);
	for (unsigned i = 0; i < 100; i++)
		add_reference(symbol);
	end(must_link());
	CHECK_SAME(lookups, 1);
}

/* Sections past 0xff00 have their indices in a table of their own. */
TEST(extended_indices)
{
	struct kld_object *object;
	unsigned last, symbol, data, indices;

	begin(target_named("armeb"));
	do
		last = add_section(&module, ".bss", SHT_NOBITS, DATA, 1);
	while (last != SHN_COMMON);
	symbol = add_symbol(&module, "last", LOCAL, SHN_XINDEX, 0);
	data = add_reference(add_symbol(&module, "abs", LOCAL, SHN_ABS, 7));
	indices = add_section(&module, ".shndx", SHT_SYMTAB_SHNDX, 0, 8);
	put_number(true, part(&module, indices)->contents.bytes + 4, 4, last);
	SET_HEADER(&module, e_shstrndx, SHN_XINDEX);
	SET_SECTION(&module, 0, sh_link, SECTION_NAMES);
	object = must_link();
	CHECK_SAME(symbol_address(object, symbol),
	    section_address(object, last));
	CHECK_SAME(referent(object, data), 7);
	kld_unload(object);

	put_number(true, part(&module, indices)->contents.bytes + 4, 4,
	    module.section_count);
	must_fail(KLD_ENOEXEC, "last is in a section that does not exist");
	SET_SECTION(&module, indices, sh_size, 7);
	must_refuse(KLD_ENOEXEC, "symbol 1 has no extended section index");
}

static void
check_symbol(const struct kld_object *object, unsigned index, bool defined,
    unsigned section, size_t size)
{
	struct kld_symbol_info symbol;

	kld_symbol(object, index, &symbol);
	CHECK_SAME(symbol.defined, defined);
	CHECK_SAME(symbol.section, section);
	CHECK_SAME(symbol.size, size);
}

TEST(describing_symbols)
{
	unsigned text, common, far, weak, debug;
	struct kld_object *object;

	begin(target_named("arm"));
	text = add_text(&module, ".text", 4);
	common = add_symbol(&module, "common", GLOBAL, SHN_COMMON, 4);
	SET_SYMBOL(&module, common, st_size, 12);
	add_call(&module, text, 0, far = add_import("far", GLOBAL), 0);
	weak = add_symbol(&module, "__start_own", WEAK, text, 0);
	debug = add_symbol(&module, "debug", GLOBAL, SYMBOL_NAMES, 0);
	object = must_load();
	check_symbol(object, common, true, 0, 12);
	check_symbol(object, far, false, 0, 0);
	check_symbol(object, weak, true, text, 0);
	check_symbol(object, debug, false, SYMBOL_NAMES, 0);
	end(object);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, module_to_module);
	ATF_TP_ADD_TC(tp, provider_leaves_between_steps);
	ATF_TP_ADD_TC(tp, exports_begin_at_affix);
	ATF_TP_ADD_TC(tp, every_missing_symbol_is_named);
	ATF_TP_ADD_TC(tp, least_port);
	ATF_TP_ADD_TC(tp, weak_reference);
	ATF_TP_ADD_TC(tp, weak_and_unique_definitions);
	ATF_TP_ADD_TC(tp, global_displaces_weak);
	ATF_TP_ADD_TC(tp, duplicates);
	ATF_TP_ADD_TC(tp, visibility);
	ATF_TP_ADD_TC(tp, one_lookup_a_symbol);
	ATF_TP_ADD_TC(tp, extended_indices);
	ATF_TP_ADD_TC(tp, describing_symbols);
	return atf_no_error();
}
