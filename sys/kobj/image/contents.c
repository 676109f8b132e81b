/* What lies where in a module's memory, and its first contents. */
#include "image.h"

KLD_STAGE bool
kld_create_islands(struct kld_image *image)
{
	if (image->islands == NULL)
		image->islands = kld_alloc_zeros(image->context, image->scratch,
		    2 * (size_t)image->chunk_count, sizeof(*image->islands));
	return image->islands != NULL;
}

KLD_INLINE void
open_pool(struct kld_pool *pool, const struct kld_mapping *mapping,
    unsigned segment, const struct kld_room *planned, size_t room)
{
	const struct kld_memory *pages = &mapping->pages[segment];

	pool->address = pages->address + planned->offset;
	pool->expected = planned->size;
	pool->bytes = room != 0 ? pages->bytes + planned->offset : NULL;
	pool->room = (uint32_t)room;
	pool->segment = (unsigned char)segment;
}

KLD_NOINLINE bool
open_islands(struct kld_image *image, const struct kld_plan *plan)
{
	if (!kld_create_islands(image))
		return false;
	for (size_t i = 0; i < 2 * (size_t)image->chunk_count; i++) {
		const struct kld_room *room = &plan->islands[i];

		if (room->size != 0)
			open_pool(&image->islands[i], image->mapping,
			    plan->chunks[i / 2].segment, room, room->size);
	}
	return true;
}

/* A main pool gets the rest of its segment's last page. */
KLD_STAGE bool
kld_settle(struct kld_image *image, struct kld_plan *plan)
{
	struct kld_mapping *mapping = image->mapping;
	const size_t count = plan->loaded_count;

	KLD_UNROLL
	for (size_t i = 0; i < count; i++) {
		struct kld_chunk *chunk = &plan->chunks[kld_nth(plan, i)];

		chunk->address += mapping->pages[chunk->segment].address;
	}
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++)
		mapping->used[segment] = plan->needs[segment].size;
	KLD_UNROLL_WHOLLY
	for (unsigned pool = 0; pool < KLD_POOLS; pool++) {
		unsigned segment = kld_pool_segment(pool);
		size_t size = mapping->pages[segment].size;
		size_t offset = plan->rooms[pool].offset;

		open_pool(&image->pools[pool], mapping, segment,
		    &plan->rooms[pool], size > offset ? size - offset : 0);
	}
	if (KLD_CONFIG_GOT)
		plan->chunks[plan->input->section_count + KLD_GOT_SECTION]
		    .address = kld_got_address(image);
	return !KLD_CONFIG_RELAYOUT || plan->islands == NULL ||
	    open_islands(image, plan);
}

KLD_INLINE void
clear(const struct kld_memory *pages, size_t start, size_t end)
{
	if (start != end)
		__builtin_memset(pages->bytes + start, 0, end - start);
}

/* A file is read much faster from its start to its end than at random. */
KLD_NOINLINE bool
copy_in_file_order(const struct kld_image *image, const struct kld_input *input)
{
	const struct kld_memory *pages = image->mapping->pages;
	const struct kld_section *section = input->sections;
	const struct kld_chunk *chunk = image->chunks;

	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++)
		clear(&pages[segment], 0, pages[segment].size);
	for (uint32_t left = input->section_count; left > 0;
	     left--, section++, chunk++) {
		if (kld_is_loaded(chunk) && section->type != SHT_NOBITS &&
		    chunk->size != 0 &&
		    !kld_read(input->reader, kld_chunk_bytes(image, chunk),
			chunk->size, section->offset))
			return false;
	}
	return true;
}

/* Afterwards every byte of each segment is from the file, or zero. */
KLD_STAGE bool
kld_copy(const struct kld_image *image, const struct kld_plan *plan)
{
	const struct kld_input *input = plan->input;
	const struct kld_memory *pages = image->mapping->pages;
	size_t done[KLD_SEGMENTS] = { 0 };

	if (KLD_CONFIG_ORDER && KLD_CONFIG_FAST && plan->is_ranked)
		return copy_in_file_order(image, input);
	for (size_t i = 0, count = plan->loaded_count; i < count; i++) {
		const size_t index = kld_nth(plan, i);
		const struct kld_section *section = &input->sections[index];
		const struct kld_chunk *chunk = &plan->chunks[index];
		const struct kld_memory *home = &pages[chunk->segment];
		const size_t start = chunk->address - home->address;

		if (section->type == SHT_NOBITS || chunk->size == 0)
			continue;
		clear(home, done[chunk->segment], start);
		done[chunk->segment] = start + chunk->size;
		if (!kld_read(input->reader, home->bytes + start, chunk->size,
			section->offset))
			return false;
	}
	KLD_UNROLL_WHOLLY
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++)
		clear(&pages[segment], done[segment], pages[segment].size);
	return true;
}
