/* What the loader puts in a pool. The record is the same for every target. */
#ifndef KOBJ_IMAGE_ENTRY_H
#define KOBJ_IMAGE_ENTRY_H

#include <kobj/table.h>

/*
 * A stub or a slot. The node's name is its kind, and its key its destination.
 */
struct kld_entry {
	struct kld_node node;
	struct kld_entry *earlier;
	kld_addr_t address;
	uint32_t symbol; /* that it was first made for */
	unsigned char size, segment;
};

#endif
