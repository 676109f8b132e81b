/* How modules find one another, and what ksyms and DTrace are given. */
#include "cases.h"

CASE(redefinition_is_refused)
{
	kobj_t ko;

	ATF_REQUIRE_EQ(ENOEXEC, kobj_load_vfs(&ko, path_of("rival"), false));
	SAID("kernel_twice");
}

CASE(a_module_may_not_redefine_another)
{
	kobj_t first = affix(load("provider")), second;

	ATF_REQUIRE_EQ(ENOEXEC,
	    kobj_load_vfs(&second, path_of("provider"), false));
	SAID("provider.kmod: duplicate symbol provider_");
	kobj_unload(first);
}

/* NetBSD's loader allows this, and each module uses its own definitions. */
CASE(a_module_may_share_a_name_with_one_that_it_brings_in)
{
	kobj_t ko = load("provider"), required = affix(load("provider"));

	SUCCEEDS(kobj_affix(ko, "second"));
	ATF_CHECK_EQ(114, modinfo(required)->command(7));
	kobj_unload(required);
	ATF_CHECK_EQ(114, modinfo(ko)->command(7));
	kobj_unload(ko);
}

CASE(linker_markers_may_repeat)
{
	kobj_t first = affix(load("markers")), second = load("markers");

	SUCCEEDS(kobj_affix(second, "second"));
	kobj_unload(first);
	kobj_unload(second);
}

CASE(each_module_uses_its_own_weak_function)
{
	kobj_t one = affix(load("weak_one")), two = affix(load("weak_two"));

	ATF_CHECK_EQ(11, modinfo(one)->command(10));
	kobj_unload(one);
	ATF_CHECK_EQ(12, modinfo(two)->command(10));
	kobj_unload(two);
}

CASE(a_module_may_define_the_names_of_zfs)
{
	kobj_t solaris = affix(load("solaris")), zfs = affix(load("zfs"));

	ATF_CHECK_EQ(33, modinfo(zfs)->command(1));
	kobj_unload(zfs);
	kobj_unload(solaris);
}

CASE(hidden_symbols_are_named_but_not_offered)
{
	kobj_t secretive = affix(load("secretive"));

	ATF_CHECK(module_symbol("secretive", "provider_add") != NULL);
	ATF_CHECK_EQ(ENOEXEC, kobj_affix(load("user"), "user"));
	run_provider(load("provider"));
	kobj_unload(secretive);
}

/* DTrace reads the kernel's link sets, whose bounds NetBSD declares hidden. */
CASE(a_hidden_reference_reaches_the_kernel)
{
	kobj_t ko = affix(load("tracer"));

	ATF_CHECK_EQ(1, modinfo(ko)->command(0));
	kobj_unload(ko);
	SUCCEEDS(run(
	    "kobj pack --prelink --output tracer.kmod \"$MODULES/tracer.kmod\""));
	SUCCEEDS(kobj_load_vfs(&ko, "./tracer.kmod", false));
	ATF_CHECK_EQ(1, modinfo(affix(ko))->command(0));
	kobj_unload(ko);
}

CASE(a_provider_that_left_before_affix_is_not_used)
{
	kobj_t provider = affix(load("provider")), user = load("user");

	kobj_unload(provider);
	ATF_CHECK_EQ(ENOEXEC, kobj_affix(user, "user"));
}

CASE(ksyms_is_given_absolute_symbols)
{
	kobj_t ko = affix(load("provider"));
	const Elf_Sym *add = module_symbol("provider", "provider_add");
	const Elf_Sym *total = module_symbol("provider", "provider_total");
	const Elf_Sym *fixed = module_symbol("provider", "provider_absolute");

	ATF_REQUIRE(add && total && fixed);
	ATF_CHECK_EQ((vaddr_t)modinfo(ko)->command, add->st_value);
	ATF_CHECK_EQ(STT_FUNC, ELF_ST_TYPE(add->st_info));
	ATF_CHECK(add->st_shndx != SHN_UNDEF && add->st_shndx != SHN_ABS);
	ATF_CHECK_EQ(100, *(int *)total->st_value);
	ATF_CHECK_EQ(sizeof(int), total->st_size);
	ATF_CHECK(fixed->st_shndx == SHN_ABS && fixed->st_value == 0x1234);
	ATF_CHECK(module_symbol("provider", "kernel_twice") == NULL);
	kobj_unload(ko);
}

CASE(dtrace_finds_ctf_and_symbols_by_index)
{
	kobj_t ko = affix(load("provider"));
	char command[200];
	void *ctf;

	SUCCEEDS(kobj_find_section(ko, ".SUNW_ctf", &ctf, NULL));
	ATF_REQUIRE_STREQ("types", (char *)ctf);
	snprintf(command, sizeof(command),
	    "readelf -s \"$MODULES/provider.kmod\" >symbols && "
	    "grep ' %zu entries' symbols && grep ' %td:.* provider_add' symbols",
	    ko->ko_symcnt,
	    module_symbol("provider", "provider_add") - ko->ko_symtab);
	SUCCEEDS(run(command));
	kobj_unload(ko);
}

CASE(stubs_are_named)
{
	const Elf_Sym *stub;
	kobj_t ko;

	kmem_arena_is_full = true;
	ko = affix(load("pair"));
	stub = module_symbol("pair", "kernel_twice.stub");
	ATF_REQUIRE(stub != NULL && stub->st_size > 0);
	ATF_CHECK_EQ(ELF_ST_INFO(STB_LOCAL, STT_FUNC), stub->st_info);
	ATF_CHECK(stub->st_value - ko->ko_text_address < ko->ko_text_size);
	ATF_CHECK_EQ(42, ((int (*)(int))stub->st_value)(21));
	kobj_unload(ko);
}

/* NetBSD's loader keeps the file's symbols, names and section headers. */
CASE(symbols_are_kept_once)
{
	char command[200];
	kobj_t ko = affix(load("crowd"));

	ATF_REQUIRE(module_symbol("crowd", "crowd_999") != NULL);
	snprintf(command, sizeof(command),
	    "llvm-readobj-19 -S \"$MODULES/crowd.kmod\" | awk '"
	    "/Type:/ { kept = /SYMTAB|STRTAB/; sum += 64 } "
	    "/ Size:/ && kept { sum += $2 } END { exit sum < %zu }'",
	    kmem_bytes - sizeof(*ko));
	SUCCEEDS(run(command));
	kobj_unload(ko);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, redefinition_is_refused);
	ATF_TP_ADD_TC(tp, a_module_may_not_redefine_another);
	ATF_TP_ADD_TC(tp, a_module_may_share_a_name_with_one_that_it_brings_in);
	ATF_TP_ADD_TC(tp, linker_markers_may_repeat);
	ATF_TP_ADD_TC(tp, each_module_uses_its_own_weak_function);
	ATF_TP_ADD_TC(tp, a_module_may_define_the_names_of_zfs);
	ATF_TP_ADD_TC(tp, hidden_symbols_are_named_but_not_offered);
	ATF_TP_ADD_TC(tp, a_hidden_reference_reaches_the_kernel);
	ATF_TP_ADD_TC(tp, a_provider_that_left_before_affix_is_not_used);
	ATF_TP_ADD_TC(tp, ksyms_is_given_absolute_symbols);
	ATF_TP_ADD_TC(tp, dtrace_finds_ctf_and_symbols_by_index);
	ATF_TP_ADD_TC(tp, stubs_are_named);
	ATF_TP_ADD_TC(tp, symbols_are_kept_once);
	return atf_no_error();
}
