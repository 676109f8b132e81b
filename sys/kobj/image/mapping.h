/* A module's memory, in a form that is the same for every target. */
#ifndef KOBJ_IMAGE_MAPPING_H
#define KOBJ_IMAGE_MAPPING_H

#include "../layout/chunk.h"
#include "../support/context.h"

/* It starts as zeros. */
struct kld_mapping {
	/* All of the memory if it is one piece; else this has no size. */
	struct kld_memory piece;
	/* The pages of each segment, and how much of them is in use. */
	struct kld_memory pages[KLD_SEGMENTS];
	uint32_t used[KLD_SEGMENTS];
	bool init_is_unmapped;
};

KLD_ALWAYS_INLINE unsigned char *
kld_bytes_at(const struct kld_mapping *mapping, unsigned segment,
    kld_addr_t address)
{
	const struct kld_memory *pages = &mapping->pages[segment];

	return pages->bytes + (address - pages->address);
}

/* Give back whatever memory there is. Another image can then be mapped. */
void kld_unmap(const struct kld_port *, struct kld_mapping *);

#endif
