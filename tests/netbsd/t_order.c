/* NAME.order beside NAME.kmod. */
#include "cases.h"

#define SWAP "pair_second\npair_first\n"

static bool
is_swapped(const char *path, bool nochroot)
{
	kobj_t ko;
	bool swapped;

	SUCCEEDS(kobj_load_vfs(&ko, path, nochroot));
	ATF_REQUIRE_EQ(7, modinfo(affix(ko))->command(3));
	swapped = module_symbol("pair", "pair_second")->st_value <
	    module_symbol("pair", "pair_first")->st_value;
	kobj_unload(ko);
	return swapped;
}

CASE(an_order_beside_the_module_is_followed)
{
	SUCCEEDS(run("cp \"$MODULES/pair.kmod\" ."));
	ATF_CHECK(!is_swapped("./pair.kmod", false));
	atf_utils_create_file("pair.order", "%s", "");
	ATF_CHECK(!is_swapped("./pair.kmod", false));
	atf_utils_create_file("pair.order", SWAP);
	ATF_CHECK(is_swapped("./pair.kmod", false));
}

CASE(only_a_kmod_has_an_order)
{
	SUCCEEDS(run("cp \"$MODULES/pair.kmod\" pair"));
	atf_utils_create_file("pair.order", SWAP);
	ATF_CHECK(!is_swapped("./pair", false));
}

/* A module from the real root must not take its order from inside a chroot. */
CASE(the_order_has_the_same_root)
{
	SUCCEEDS(
	    run("mkdir " REAL_ROOT " && cp \"$MODULES/pair.kmod\" " REAL_ROOT));
	atf_utils_create_file("pair.order", SWAP);
	ATF_CHECK(!is_swapped("./pair.kmod", true));
	SUCCEEDS(rename("pair.order", REAL_ROOT "/pair.order"));
	ATF_CHECK(is_swapped("./pair.kmod", true));
}

CASE(a_bad_order_fails_the_load)
{
	kobj_t ko;

	SUCCEEDS(run("ln -s pair.order pair.order"));
	ATF_CHECK_EQ(ENOENT, kobj_load_vfs(&ko, "./pair.kmod", false));
	SUCCEEDS(run("cp \"$MODULES/pair.kmod\" ."));
	ATF_CHECK_EQ(ELOOP, kobj_load_vfs(&ko, "./pair.kmod", false));
	SAID("cannot read the order file ./pair.order");
	SUCCEEDS(run("rm pair.order && truncate -s 1G pair.order"));
	ATF_CHECK_EQ(EFBIG, kobj_load_vfs(&ko, "./pair.kmod", false));
	SUCCEEDS(run("truncate -s 4 pair.order"));
	ATF_CHECK_EQ(EINVAL, kobj_load_vfs(&ko, "./pair.kmod", false));
	SAID("./pair.order:1");
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, an_order_beside_the_module_is_followed);
	ATF_TP_ADD_TC(tp, only_a_kmod_has_an_order);
	ATF_TP_ADD_TC(tp, the_order_has_the_same_root);
	ATF_TP_ADD_TC(tp, a_bad_order_fails_the_load);
	return atf_no_error();
}
