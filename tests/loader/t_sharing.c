/* One name with several definitions: weak ones, versions, and the port's. */
#include "trial.h"

#define VARIABLE      ELF32_ST_INFO(STB_GLOBAL, STT_OBJECT)
#define WEAK_VARIABLE ELF32_ST_INFO(STB_WEAK, STT_OBJECT)
#define WEAK_FUNCTION ELF32_ST_INFO(STB_WEAK, STT_FUNC)

static struct kld_object *required;
static kld_addr_t shared;
static unsigned reference; /* the section of the latest module that has one */

static bool
depends(void *cookie __attribute__((unused)),
    struct kld_object *user __attribute__((unused)),
    struct kld_object *provider)
{
	return provider == required;
}

static void
share(void *cookie __attribute__((unused)),
    struct kld_object *user __attribute__((unused)),
    struct kld_object *provider, kld_addr_t address)
{
	ATF_CHECK(provider == required);
	shared = address;
}

static unsigned
define(const char *name, unsigned info)
{
	return add_symbol(&module, name, info,
	    add_section(&module, ".bss", SHT_NOBITS, DATA, 4), 0);
}

/* Link a module that points to a symbol, and begin the next. */
static struct kld_object *
link_with(unsigned symbol)
{
	struct kld_object *object;

	reference = add_reference(symbol);
	object = must_link();
	begin_another();
	return object;
}

static void
check_binds_to(unsigned symbol, const struct kld_object *provider)
{
	struct kld_object *user = link_with(symbol);

	CHECK_SAME(referent(user, reference),
	    kld_lookup_in(provider != NULL ? provider : user, "v")->address);
	kld_unload(user);
}

TEST(weak_yields_only_to_what_it_requires)
{
	struct kld_object *providers[3];

	begin(target_named("amd64"));
	recorder.port.depends = depends;
	recorder.port.share = share;
	for (size_t i = 0; i < COUNT_OF(providers); i++)
		providers[i] = link_with(define("v", WEAK_VARIABLE));
	check_binds_to(define("v", WEAK_VARIABLE), NULL);
	check_binds_to(add_import("v", GLOBAL), providers[0]);
	for (size_t i = 0; i < COUNT_OF(providers); i++) {
		required = providers[i];
		shared = 0;
		check_binds_to(add_import("v", GLOBAL), required);
		check_binds_to(define("v", WEAK_FUNCTION), required);
		CHECK_SAME(shared, 0);
		check_binds_to(define("v", WEAK_VARIABLE), required);
		CHECK_SAME(shared, kld_lookup_in(required, "v")->address);
	}

	required = NULL;
	kld_unload(providers[2]);
	kld_unload(providers[0]);
	check_binds_to(add_import("v", GLOBAL), providers[1]);
	end(providers[1]);
}

TEST(each_module_has_its_dso_handle)
{
	struct kld_object *first, *second;

	begin(target_named("amd64"));
	first = link_with(define("__dso_handle", VARIABLE));
	second = link_with(define("__dso_handle", VARIABLE));
	ATF_CHECK(referent(first, reference) != referent(second, reference));
	kld_unload(first);
	end(second);
}

/* As in ld, api@@V2 is also api and api@V2, and api@V1 is only itself. */
TEST(default_versions)
{
	EACH_TARGET (target) {
		struct kld_object *object;
		unsigned current, old, bare, versioned, kernel;
		kld_addr_t address;

		begin(target);
		define("local@@V2", LOCAL);
		old = define("api@V1", VARIABLE);
		current = define("api@@V2", VARIABLE);
		bare = add_reference(add_import("api", GLOBAL));
		versioned = add_reference(add_import("api@V2", GLOBAL));
		kernel = add_reference(add_import("near", GLOBAL));
		object = must_link();
		address = symbol_address(object, current);
		CHECK_SAME(referent(object, bare), address);
		CHECK_SAME(referent(object, versioned), address);
		CHECK_SAME(referent(object, kernel),
		    kernel_address(&recorder, "near"));
		CHECK_SAME(kld_lookup(&recorder.symbols, "api")->address,
		    address);
		CHECK_SAME(kld_lookup(&recorder.symbols, "api@V2")->address,
		    address);
		CHECK_SAME(kld_lookup(&recorder.symbols, "api@V1")->address,
		    symbol_address(object, old));
		ATF_CHECK(kld_lookup(&recorder.symbols, "local") == NULL);
		end(object);
	}
}

TEST(bare_name_beside_its_default_version)
{
	begin(target_named("amd64"));
	define("api", VARIABLE);
	define("api@@V2", VARIABLE);
	must_refuse(KLD_ENOEXEC, "duplicate symbol api");
}

/* Each symbol's name is a tail of the one before. */
TEST(overlapping_versions_are_refused)
{
	char name[1024];

	memset(name, 'a', sizeof(name));
	memcpy(name + sizeof(name) - sizeof("@@V"), "@@V", sizeof("@@V"));
	begin(target_named("amd64"));
	add_symbol(&module, name, GLOBAL, SHN_ABS, 0);
	for (unsigned i = 2; i < 100; i++) {
		unsigned symbol = add_symbol(&module, "", GLOBAL, SHN_ABS, 0);

		SET_SYMBOL(&module, symbol, st_name, i);
	}
	must_refuse(KLD_ENOEXEC, "versioned names overlap");
}

static bool
resolve_when_loaded(void *cookie, const char *name,
    struct kld_definition *found)
{
	*found = kernel_definition(cookie, name);
	return recorder.loaded && found->address != 0;
}

TEST(port_keeps_the_exports)
{
	EACH_TARGET (target) {
		struct kld_object *object;
		unsigned weak;

		begin(target);
		recorder.port.resolve = resolve_when_loaded;
		request.flags = KLD_PORT_EXPORTS;
		define("v", VARIABLE);
		weak = add_reference(add_import("missing", WEAK));
		object = link_with(add_import("late", GLOBAL));
		CHECK_SAME(referent(object, reference),
		    kernel_address(&recorder, "late"));
		CHECK_SAME(referent(object, weak), 0);
		CHECK_SAME(recorder.symbols.count, 0);
		end(object);
	}
}

TEST(messages_of_duplicates_are_bounded)
{
	struct kld_object *first;

	begin(target_named("amd64"));
	for (unsigned i = 0; i < 1000; i++) {
		char name[16];

		snprintf(name, sizeof(name), "v%u", i);
		define(name, VARIABLE);
	}
	first = must_link();
	must_fail(KLD_ENOEXEC, "duplicate symbol v0");
	ATF_CHECK(recorder.printed < 10000);
	end(first);
}

TEST(one_weak_name_twice_in_a_module)
{
	struct kld_object *first, *second;

	begin(target_named("amd64"));
	define("v", WEAK_VARIABLE);
	define("v", WEAK_VARIABLE);
	first = must_link();
	second = must_link();
	kld_unload(first);
	ATF_CHECK(kld_lookup(&recorder.symbols, "v")->object == second);
	end(second);
}

TEST(prelinked_with_the_ports_exports)
{
	struct kld_object *object;

	begin(target_named("amd64"));
	recorder.port.resolve = resolve_when_loaded;
	request.flags = KLD_PORT_EXPORTS;
	add_reference(add_import("late", GLOBAL));
	prelink_module(NULL, false);
	object = must_link();
	CHECK_SAME(pointer_at(&recorder, kld_segment(object, KLD_DATA).address),
	    kernel_address(&recorder, "late"));
	end(object);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, weak_yields_only_to_what_it_requires);
	ATF_TP_ADD_TC(tp, each_module_has_its_dso_handle);
	ATF_TP_ADD_TC(tp, default_versions);
	ATF_TP_ADD_TC(tp, bare_name_beside_its_default_version);
	ATF_TP_ADD_TC(tp, overlapping_versions_are_refused);
	ATF_TP_ADD_TC(tp, port_keeps_the_exports);
	ATF_TP_ADD_TC(tp, messages_of_duplicates_are_bounded);
	ATF_TP_ADD_TC(tp, one_weak_name_twice_in_a_module);
	ATF_TP_ADD_TC(tp, prelinked_with_the_ports_exports);
	return atf_no_error();
}
