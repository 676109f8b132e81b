/* The stages of a load that need no kernel and no address. */
#include "unit.h"

KLD_STAGE void
close_load(struct kld_load *load)
{
	kld_end_load(load, false);
	free(load);
}

/* The result is NULL after a failure. */
KLD_STAGE struct kld_load *
open_plan(const struct kld_port *port, const struct elf *elf,
    const struct kld_order_text *order, unsigned flags)
{
	const struct kld_request request = { .name = elf->file.path,
		.source = { .memory = elf->file.bytes, .size = elf->file.size },
		.flags = flags,
		.order = order ? kld_order_by_text : NULL,
		.order_arg = order };
	struct kld_load *load = ecalloc(1, sizeof(*load));

	if (!kld_begin_load(load, port, &request))
		free(load);
	else if (!kld_make_plan(load, &request))
		close_load(load);
	else
		return load;
	return NULL;
}

KLD_STAGE uint32_t *
arrange(const struct elf *elf, const struct kld_order_text *order,
    unsigned char *segments)
{
	struct kld_load *load = open_plan(&reading_port, elf, order, 0);
	uint32_t *sequence, count = 0;

	if (load == NULL)
		return NULL;
	sequence = ecalloc(load->plan.loaded_count + 1, sizeof(*sequence));
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		for (uint32_t i = 0; i < load->plan.loaded_count; i++) {
			uint32_t index = kld_nth(&load->plan, i);

			if (index < elf->section_count &&
			    load->plan.chunks[index].segment == segment) {
				sequence[count++] = index;
				segments[index] = (unsigned char)segment;
			}
		}
	}
	close_load(load);
	return sequence;
}
