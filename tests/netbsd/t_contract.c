/* What kern_module.c expects of kobj(9). */
#include "cases.h"

static unsigned char file[1 << 16];

static ssize_t
read_module(const char *module)
{
	FILE *stream = fopen(path_of(module), "rb");
	size_t size;

	ATF_REQUIRE(stream != NULL);
	size = fread(file, 1, sizeof(file), stream);
	fclose(stream);
	return (ssize_t)size;
}

CASE(dependency_loads_between_the_steps)
{
	kobj_t user = load("user"), provider;

	ATF_REQUIRE_STREQ("user", modinfo(user)->name);
	provider = affix(load("provider"));
	ATF_REQUIRE_EQ(111, modinfo(affix(user))->command(5));
	kobj_unload(user);
	kobj_unload(provider);
}

CASE(boot_module_is_copied_while_cold)
{
	kobj_t ko;

	cold = 1;
	SUCCEEDS(kobj_load_mem(&ko, "boot", file, read_module("provider")));
	memset(file, 0, sizeof(file));
	run_provider(ko);
}

CASE(memory_of_unknown_size)
{
	kobj_t ko;

	read_module("provider");
	SUCCEEDS(kobj_load_mem(&ko, "boot", file, -1));
	run_provider(ko);
}

CASE(a_path_needs_a_slash)
{
	kobj_t ko;

	SUCCEEDS(run("cp \"$MODULES/provider.kmod\" ."));
	ATF_CHECK_EQ(ENOENT, kobj_load_vfs(&ko, "provider.kmod", false));
	ATF_CHECK_EQ(ENOENT, kobj_load_vfs(&ko, "./absent.kmod", false));
	ATF_CHECK_STREQ("", console);
}

CASE(bad_file_is_named_and_destroyed)
{
	ssize_t size = read_module("provider");
	kobj_t ko;

	ATF_REQUIRE_EQ(EINVAL, kobj_load_mem(&ko, "short", file, size - 1));
	SAID("short");
	atf_utils_create_file("%s%n.kmod", "%100s", "not ELF");
	ATF_REQUIRE_EQ(ENOEXEC, kobj_load_vfs(&ko, "./%s%n.kmod", false));
	SAID("%s%n.kmod");
}

CASE(failed_affix_destroys)
{
	kobj_unload(affix(load("provider")));
	ATF_REQUIRE_EQ(ENOEXEC, kobj_affix(load("user"), "user"));
	SAID("provider_add");
}

CASE(unload_without_affix)
{
	kobj_t ko = load("provider");

	ATF_REQUIRE(module_symbol("provider.kmod", "provider_add") == NULL);
	kobj_unload(ko);
}

CASE(stat_gives_text_and_takes_null)
{
	kobj_t ko = load("provider");
	vaddr_t start;
	size_t size;

	SUCCEEDS(kobj_stat(ko, NULL, NULL));
	SUCCEEDS(kobj_stat(ko, &start, &size));
	ATF_CHECK((vaddr_t)modinfo(ko)->name - start >= size);
	ATF_CHECK((vaddr_t)modinfo(affix(ko))->command - start < size);
	SUCCEEDS(kobj_find_section(ko, ".text", NULL, NULL));
	ATF_CHECK_EQ(ENOENT, kobj_find_section(ko, ".absent", NULL, NULL));
	kobj_unload(ko);
}

CASE(sections_are_found_after_affix)
{
	kobj_t ko = load("secretive");
	const struct modinfo *before = modinfo(ko);
	void *set;
	size_t size;

	ATF_CHECK(modinfo(affix(ko)) == before);
	SUCCEEDS(kobj_find_section(ko, "link_set_parts", &set, &size));
	ATF_CHECK(size == 3 && memcmp(set, "\1\2\3", size) == 0);
	kobj_unload(ko);
}

CASE(prelinked_modules_work)
{
	kobj_t user, provider;

	SUCCEEDS(run(
	    "kobj pack --prelink --output user.kmod \"$MODULES/user.kmod\""));
	SUCCEEDS(run(
	    "kobj pack --prelink --output provider.kmod \"$MODULES/provider.kmod\""));
	SUCCEEDS(kobj_load_vfs(&user, "./user.kmod", false));
	SUCCEEDS(kobj_load_vfs(&provider, "./provider.kmod", false));
	affix(provider);
	ATF_CHECK_EQ(111, modinfo(affix(user))->command(5));
	ATF_CHECK(module_symbol("provider", "provider_total") != NULL);
	kobj_unload(user);
	kobj_unload(provider);
}

/* With so little memory, no block of a page may be waited for. */
CASE(every_failure_leaves_nothing)
{
	int step = 0, error;
	kobj_t ko;

	physmem = 16;
	module_map = reserved_map;
	SUCCEEDS(run("cp \"$MODULES/provider.kmod\" ."));
	atf_utils_create_file("provider.order", ".text\n");
	do {
		failing_step = ++step;
		console[0] = '\0';
		error = kobj_load_vfs(&ko, "./provider.kmod", false);
		if (error == 0)
			error = kobj_affix(ko, "provider");
		if (error == 0)
			kobj_unload(ko);
		ATF_REQUIRE_EQ_MSG(0, outstanding, "at step %d", step);
		ATF_REQUIRE(failing_step > 0 ? error == 0 :
					       error == EIO || error == ENOMEM);
	} while (error != 0);
	ATF_REQUIRE(step > 20);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, dependency_loads_between_the_steps);
	ATF_TP_ADD_TC(tp, boot_module_is_copied_while_cold);
	ATF_TP_ADD_TC(tp, memory_of_unknown_size);
	ATF_TP_ADD_TC(tp, a_path_needs_a_slash);
	ATF_TP_ADD_TC(tp, bad_file_is_named_and_destroyed);
	ATF_TP_ADD_TC(tp, failed_affix_destroys);
	ATF_TP_ADD_TC(tp, unload_without_affix);
	ATF_TP_ADD_TC(tp, stat_gives_text_and_takes_null);
	ATF_TP_ADD_TC(tp, sections_are_found_after_affix);
	ATF_TP_ADD_TC(tp, prelinked_modules_work);
	ATF_TP_ADD_TC(tp, every_failure_leaves_nothing);
	return atf_no_error();
}
