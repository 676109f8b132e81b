/* What kern_module.c, ksyms and DTrace expect of kobj(9). Modules really run.
 */
#include <sys/wait.h>

#include <atf-c.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "doubles/doubles.h"
#include "modules/modinfo.h"

/* Every case must end with all given back. */
#define CASE(name)                              \
	static void name(void);                 \
	ATF_TC_WITHOUT_HEAD(name);              \
	ATF_TC_BODY(name, tc)                   \
	{                                       \
		(void)tc;                       \
		name();                         \
		ATF_REQUIRE_EQ(0, outstanding); \
	}                                       \
	static void name(void)

#define SUCCEEDS(call) ATF_REQUIRE_MSG((call) == 0, "%s", console)
#define SAID(text)     ATF_REQUIRE_MSG(strstr(console, text), "%s", console)

static unsigned char file[1 << 16];

static const char *
path_of(const char *module)
{
	static char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/netbsd/%s.kmod", getenv("KOBJ_BUILD"),
	    module);
	return path;
}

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

static kobj_t
load(const char *module)
{
	kobj_t ko;

	SUCCEEDS(kobj_load_vfs(&ko, path_of(module), false));
	return ko;
}

static const struct modinfo *
modinfo(kobj_t ko)
{
	void *set;
	size_t size;

	SUCCEEDS(kobj_find_section(ko, "link_set_modules", &set, &size));
	ATF_REQUIRE_EQ(sizeof(void *), size);
	return *(const struct modinfo **)set;
}

static kobj_t
affix(kobj_t ko)
{
	SUCCEEDS(kobj_affix(ko, modinfo(ko)->name));
	return ko;
}

/* Affix, call and unload the provider. Returns where its text was. */
static vaddr_t
run_provider(kobj_t ko)
{
	vaddr_t text;

	ATF_REQUIRE_EQ(114, modinfo(affix(ko))->command(7));
	SUCCEEDS(kobj_stat(ko, &text, NULL));
	kobj_unload(ko);
	return text;
}

enum touch { WRITE, EXECUTE };

static bool
faults(enum touch touch, const void *address)
{
	pid_t child = fork();
	int status;

	if (child == 0) {
		if (touch == WRITE)
			*(volatile char *)address = 0;
		else
			((int (*)(int))address)(0);
		_exit(0);
	}
	ATF_REQUIRE_EQ(child, waitpid(child, &status, 0));
	return WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV;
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

CASE(redefinition_is_refused)
{
	ATF_REQUIRE_EQ(ENOEXEC, kobj_affix(load("rival"), "rival"));
	SAID("kernel_twice");
}

CASE(linker_markers_may_repeat)
{
	kobj_t first = affix(load("markers")), second = load("markers");

	SUCCEEDS(kobj_affix(second, "second"));
	kobj_unload(first);
	kobj_unload(second);
}

CASE(ksyms_is_given_absolute_symbols)
{
	kobj_t ko = affix(load("provider"));
	const Elf_Sym *add = module_symbol("provider", "provider_add");
	const Elf_Sym *total = module_symbol("provider", "provider_total");
	const Elf_Sym *fixed = module_symbol("provider", "provider_absolute");
	const Elf_Sym *import = module_symbol("provider", "kernel_twice");

	ATF_REQUIRE(add && total && fixed && import);
	ATF_CHECK_EQ((vaddr_t)modinfo(ko)->command, add->st_value);
	ATF_CHECK_EQ(STT_FUNC, ELF_ST_TYPE(add->st_info));
	ATF_CHECK(add->st_shndx != SHN_UNDEF && add->st_shndx != SHN_ABS);
	ATF_CHECK_EQ(100, *(int *)total->st_value);
	ATF_CHECK_EQ(sizeof(int), total->st_size);
	ATF_CHECK(fixed->st_shndx == SHN_ABS && fixed->st_value == 0x1234);
	ATF_CHECK_EQ(SHN_UNDEF, import->st_shndx);
	kobj_unload(ko);
}

CASE(dtrace_finds_ctf_and_symbols_by_index)
{
	kobj_t ko = affix(load("provider"));
	char command[PATH_MAX + 100];
	void *ctf;

	SUCCEEDS(kobj_find_section(ko, ".SUNW_ctf", &ctf, NULL));
	ATF_REQUIRE_STREQ("types", (char *)ctf);
	SUCCEEDS(setenv("MODULE", path_of("provider"), 1));
	snprintf(command, sizeof(command),
	    "readelf -s \"$MODULE\" >symbols && "
	    "grep ' %zu entries' symbols && grep ' %td:.* provider_add' symbols",
	    ko->ko_symcnt,
	    module_symbol("provider", "provider_add") - ko->ko_symtab);
	SUCCEEDS(system(command));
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

CASE(affix_syncs_and_protects)
{
	kobj_t ko = affix(load("provider"));
	const void *text = (void *)ko->ko_text_address;
	void *data = (void *)ko->ko_data_address;

	ATF_CHECK(cross_calls > 0);
	ATF_CHECK(!faults(EXECUTE, text));
	ATF_CHECK(faults(WRITE, text));
	ATF_CHECK(faults(WRITE, modinfo(ko)->name));
	ATF_CHECK(!faults(WRITE, data));
	kobj_unload(ko);
}

CASE(placed_in_a_reserved_module_map)
{
	vaddr_t text;

	module_map = reserved_map;
	text = run_provider(load("provider"));
	ATF_REQUIRE(is_near(text) && !is_borrowed(text));
}

CASE(placed_near_by_borrowing)
{
	ATF_REQUIRE(is_borrowed(run_provider(load("provider"))));
}

CASE(placed_far_when_nothing_is_near)
{
	kmem_arena_is_full = true;
	ATF_REQUIRE(!is_near(run_provider(load("provider"))));
}

/* With so little memory, no large block may be waited for. */
CASE(every_failure_leaves_nothing)
{
	int step = 0, error;
	kobj_t ko;

	physmem = 0;
	module_map = reserved_map;
	do {
		failing_step = ++step;
		console[0] = '\0';
		error = kobj_load_vfs(&ko, path_of("provider"), false);
		if (error == 0)
			error = kobj_affix(ko, "provider");
		if (error == 0)
			kobj_unload(ko);
		ATF_REQUIRE_EQ_MSG(0, outstanding, "at step %d", step);
		ATF_REQUIRE(failing_step > 0 ? error == 0 :
					       error == EIO || error == ENOMEM);
	} while (error != 0);
	ATF_REQUIRE(step > 8);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, dependency_loads_between_the_steps);
	ATF_TP_ADD_TC(tp, boot_module_is_copied_while_cold);
	ATF_TP_ADD_TC(tp, memory_of_unknown_size);
	ATF_TP_ADD_TC(tp, bad_file_is_named_and_destroyed);
	ATF_TP_ADD_TC(tp, failed_affix_destroys);
	ATF_TP_ADD_TC(tp, unload_without_affix);
	ATF_TP_ADD_TC(tp, redefinition_is_refused);
	ATF_TP_ADD_TC(tp, linker_markers_may_repeat);
	ATF_TP_ADD_TC(tp, ksyms_is_given_absolute_symbols);
	ATF_TP_ADD_TC(tp, dtrace_finds_ctf_and_symbols_by_index);
	ATF_TP_ADD_TC(tp, stat_gives_text_and_takes_null);
	ATF_TP_ADD_TC(tp, affix_syncs_and_protects);
	ATF_TP_ADD_TC(tp, placed_in_a_reserved_module_map);
	ATF_TP_ADD_TC(tp, placed_near_by_borrowing);
	ATF_TP_ADD_TC(tp, placed_far_when_nothing_is_near);
	ATF_TP_ADD_TC(tp, every_failure_leaves_nothing);
	return atf_no_error();
}
