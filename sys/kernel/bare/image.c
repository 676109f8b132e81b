#include "bare/image.h"

extern char rodata_end[], data_end[], stack_start[], stack_end[];

static void
map(const char *start, const char *end, enum page_access access)
{
	machine_protect((kld_addr_t)start, (kld_addr_t)end - (kld_addr_t)start,
	    access);
}

void
image_map(void)
{
	map(text_start, text_end, PAGE_TEXT);
	map(text_end, rodata_end, PAGE_RODATA);
	map(rodata_end, data_end, PAGE_DATA);
	map(stack_start, stack_end, PAGE_DATA);
}

void
image_start(kld_addr_t far_distance, unsigned features)
{
	const struct machine machine = {
		.text_start = (kld_addr_t)text_start,
		.text_end = (kld_addr_t)text_end,
		.near_arena = NEAR_ARENA,
		.far_arena = NEAR_ARENA + far_distance,
		.features = features,
	};

	kernel_main(&machine);
}
