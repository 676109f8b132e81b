/*
 * Memory for the segments. By default it is one piece, so that a module's
 * references to itself always reach.
 */
#include "image.h"

#define LAST_ADDRESS ((kld_addr_t) ~(kld_word_t)0)
#define REGION_MASK  ((kld_addr_t)CPU_CALL_REGION - 1)

static kld_addr_t
add_or_saturate(kld_addr_t a, kld_addr_t b)
{
	return b > LAST_ADDRESS - a ? LAST_ADDRESS : a + b;
}

/* Ask for memory whose text can branch to all of the kernel's. */
static bool
map_near(const struct kld_image *image, struct kld_memory *memory,
    size_t text_size)
{
	const struct kld_port *port = image->context->port;
	kld_addr_t reach = cpu_reach(image->features);
	kld_addr_t low = port->text_end > reach ? port->text_end - reach : 0;
	kld_addr_t high = add_or_saturate(port->text_start, reach);

	if (reach == 0 || port->text_end <= port->text_start)
		return false;
	if (CPU_CALL_REGION != 0) {
		low = port->text_start & ~REGION_MASK;
		high = port->text_start | REGION_MASK;
	}
	high = add_or_saturate(high, memory->size - text_size);
	return low < high && high - low >= memory->size - 1 &&
	    port->map(port->cookie, memory, low, high) == 0;
}

/*
 * Text that would straddle two regions of calls goes in the second, if it can.
 */
static int
map_anywhere(const struct kld_port *port, struct kld_memory *memory,
    size_t text_size)
{
	int error = port->map(port->cookie, memory, 0, LAST_ADDRESS);
	kld_addr_t border;

	if (CPU_CALL_REGION == 0 || error != 0)
		return error;
	border = (memory->address | REGION_MASK) + 1;
	if (border - memory->address >= text_size)
		return 0;
	port->unmap(port->cookie, memory);
	if (port->map(port->cookie, memory, border, border | REGION_MASK) == 0)
		return 0;
	return port->map(port->cookie, memory, 0, LAST_ADDRESS);
}

/* The memory is recorded even if it is misaligned, so that it is unmapped. */
static bool
accept(struct kld_context *context, int error, struct kld_memory *record,
    const struct kld_memory *memory, size_t align_mask)
{
	if (error != 0)
		return KLD_HOOK_FAILED(context, error, KLD_CAUSE_MAP, NULL,
		    "no memory for the module, which needs %u bytes",
		    (unsigned)memory->size);
	*record = *memory;
	return (memory->address & align_mask) == 0 ||
	    KLD_FAIL(context, KLD_CAUSE_REQUEST, NULL,
		"the port gave memory that is not page-aligned, "
		"or not aligned as a segment needs");
}

/* An empty segment may still have symbols, which lie by the one before. */
static bool
map_each(struct kld_image *image, const struct kld_memory *planned,
    const struct kld_plan *plan)
{
	const struct kld_port *port = image->context->port;
	struct kld_memory memory = { 0 };

	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		size_t mask = plan->needs[segment].align_mask |
		    (port->page_size - 1);

		memory.size = planned[segment].size;
		image->mapping->pages[segment].address = memory.address;
		if (memory.size != 0 &&
		    !accept(image->context,
			port->map_segment(port->cookie, &memory,
			    (enum kld_segment)segment, mask + 1),
			&image->mapping->pages[segment], &memory, mask))
			return false;
	}
	return true;
}

/* An alignment above a page is met by starting further into the piece. */
static bool
map_piece(struct kld_image *image, const struct kld_memory *planned,
    size_t size, size_t align_mask)
{
	const struct kld_port *port = image->context->port;
	struct kld_mapping *mapping = image->mapping;
	struct kld_memory memory = { .size = size ? size : port->page_size };
	int error = 0;
	size_t start;

	if (!KLD_CONFIG_NEAR ||
	    !map_near(image, &memory, planned[KLD_RODATA].address))
		error = map_anywhere(port, &memory,
		    planned[KLD_RODATA].address);
	if (!accept(image->context, error, &mapping->piece, &memory,
		port->page_size - 1))
		return false;
	start = -memory.address & align_mask;
	KLD_UNROLL_WHOLLY
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		size_t offset = start + planned[segment].address;

		mapping->pages[segment] =
		    (struct kld_memory){ memory.address + offset,
			    memory.bytes + offset, planned[segment].size };
	}
	return true;
}

KLD_STAGE KLD_OWN_FRAME bool
kld_map(struct kld_image *image, const struct kld_plan *plan)
{
	struct kld_context *context = image->context;
	size_t limit = KLD_LIMIT(context, memory_size, MEMORY_SIZE);
	size_t page_mask = context->port->page_size - 1;
	size_t end = 0, align_mask = page_mask;
	struct kld_memory planned[KLD_SEGMENTS];

	KLD_UNROLL_WHOLLY
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		size_t size = kld_segment_size(plan, segment);
		size_t mask = plan->needs[segment].align_mask | page_mask;

		align_mask |= mask;
		planned[segment].address = (end + mask) & ~mask;
		planned[segment].size = (size + page_mask) & ~page_mask;
		end = planned[segment].address + planned[segment].size;
		if (size > limit || mask > limit ||
		    end + (align_mask - page_mask) > limit)
			return KLD_PAST_LIMIT(context, "its size in memory",
			    limit);
	}
	if (context->port->map_segment != NULL)
		return map_each(image, planned, plan);
	return map_piece(image, planned, end + (align_mask - page_mask),
	    align_mask);
}
