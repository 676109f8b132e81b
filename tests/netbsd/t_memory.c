/* Where a module lies, with what rights, and how large it may be. */
#include "cases.h"

vsize_t kld_netbsd_map_chunk(vaddr_t, vaddr_t, paddr_t, vsize_t, int, int);

extern char etext[], end[];

/* Map our own data, with the window in it, as an ARM kernel does at boot. */
static void
map_kernel(void)
{
	vaddr_t start = round_page((vaddr_t)etext);
	vsize_t size = round_page((vaddr_t)end) + 2 * PAGE_SIZE - start;

	ATF_REQUIRE_EQ(size, kld_netbsd_map_chunk(1, start, 0, size, 1, 1));
	ATF_REQUIRE_EQ(size, bytes_mapped);
	ATF_REQUIRE(!has_small_page(start) &&
	    !has_small_page((vaddr_t)end + PAGE_SIZE));
}

/* That one block lasts as long as the kernel. */
static void
forget_the_window_arena(void)
{
	outstanding--;
}

CASE(affix_syncs_and_protects)
{
	kobj_t ko = affix(load("provider"));
	const void *text = (void *)ko->ko_text_address;
	void *data = (void *)ko->ko_data_address;

	ATF_CHECK(cross_calls > 0 && cache_flushes == cross_calls);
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

CASE(the_window_is_used_again_and_again)
{
	map_kernel();
	for (int round = 0; round < 2; round++) {
		vaddr_t text = run_provider(load("provider"));

		ATF_CHECK(has_small_page(text) && !is_near(text));
		ATF_CHECK(!faults(WRITE, (void *)text));
	}
	forget_the_window_arena();
}

CASE(the_window_protects_and_overflows)
{
	kobj_t first, second;

	map_kernel();
	first = affix(load("bulky"));
	second = load("bulky");
	ATF_CHECK(has_small_page(first->ko_data_address));
	ATF_CHECK(faults(WRITE, modinfo(first)->name));
	ATF_CHECK(is_borrowed(second->ko_data_address));
	kobj_unload(first);
	kobj_unload(second);
	forget_the_window_arena();
}

CASE(a_module_may_take_half_of_memory)
{
	kobj_t ko;

	physmem = (1500 << 10) / PAGE_SIZE;
	ATF_CHECK_EQ(EFBIG, kobj_load_vfs(&ko, path_of("bulky"), false));
	SAID("its size in memory");
	physmem = (1600 << 10) / PAGE_SIZE;
	kobj_unload(load("bulky"));
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, affix_syncs_and_protects);
	ATF_TP_ADD_TC(tp, placed_in_a_reserved_module_map);
	ATF_TP_ADD_TC(tp, placed_near_by_borrowing);
	ATF_TP_ADD_TC(tp, placed_far_when_nothing_is_near);
	ATF_TP_ADD_TC(tp, the_window_is_used_again_and_again);
	ATF_TP_ADD_TC(tp, the_window_protects_and_overflows);
	ATF_TP_ADD_TC(tp, a_module_may_take_half_of_memory);
	return atf_no_error();
}
