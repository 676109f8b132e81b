/*
 * The third stage gives a plan memory and contents. If a pool then turns out
 * too small, the image is thrown away, and another is made from the same plan
 * with more room.
 */
#ifndef KOBJ_IMAGE_IMAGE_H
#define KOBJ_IMAGE_IMAGE_H

#include "../layout/plan.h"
#include "entry.h"
#include "mapping.h"

struct kld_pool {
	struct kld_node *tree; /* its entries, until it has buckets for them */
	struct kld_node **buckets;
	unsigned char *bytes;
	kld_addr_t address;
	uint32_t bucket_mask;
	uint32_t expected; /* by the plan */
	uint32_t room;
	uint32_t used; /* more than the room, if it has overflowed */
	uint32_t reserved; /* at most so much more, for pending relocations */
	unsigned char segment;
};

struct kld_image {
	struct kld_context *context;
	struct kld_mapping *mapping;
	const struct kld_chunk *chunks;
	uint32_t chunk_count;
	unsigned features;

	struct kld_arena *scratch; /* for all that ends with kld_affix() */
	struct kld_pool pools[KLD_POOLS];
	struct kld_pool *islands; /* before and after each section, or NULL */
	struct kld_slab entry_slab;
	struct kld_entry *latest_entry;
	bool overflowed; /* a stub or a slot has found no room */
};

KLD_ALWAYS_INLINE unsigned char *
kld_chunk_bytes(const struct kld_image *image, const struct kld_chunk *chunk)
{
	return kld_bytes_at(image->mapping, chunk->segment, chunk->address);
}

KLD_ALWAYS_INLINE kld_word_t
kld_got_address(const struct kld_image *image)
{
	return KLD_CONFIG_GOT ?
	    (kld_word_t)image->pools[KLD_GOT_POOL % KLD_POOLS].address :
	    0;
}

/* What a segment of a placed plan needs, with its pool. */
KLD_ALWAYS_INLINE size_t
kld_segment_size(const struct kld_plan *plan, unsigned segment)
{
	for (unsigned pool = 0; pool < KLD_POOLS; pool++) {
		const struct kld_room *room = &plan->rooms[pool];

		if (kld_pool_segment(pool) == segment && room->size != 0)
			return room->size < KLD_CEILING ?
			    room->offset + room->size :
			    KLD_CEILING + 1;
	}
	return plan->needs[segment].size;
}

/* memory.c asks the port for the segments' memory. */
KLD_STAGE bool kld_map(struct kld_image *, const struct kld_plan *);

/* contents.c gives the chunks and the pools their addresses, and then bytes. */
KLD_STAGE bool kld_settle(struct kld_image *, struct kld_plan *);
KLD_STAGE bool kld_copy(const struct kld_image *, const struct kld_plan *);
KLD_STAGE bool kld_create_islands(struct kld_image *);

/* code_order.c */
KLD_STAGE bool kld_reverse_code(const struct kld_image *,
    const struct kld_symbols *);
KLD_STAGE bool kld_vet_code(const struct kld_image *, const struct kld_input *);

#endif
