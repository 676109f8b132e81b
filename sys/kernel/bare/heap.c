/*
 * The heap of a machine with no C library. Large objects get whole pages.
 * Small ones are cut in turn from a page, which goes back with its last.
 */
#include "kernel.h"

#define ALIGNMENT     16
#define LARGEST_SMALL (PAGE_BYTES / 2)

/* The first bytes of a page of small objects. */
struct page {
	size_t objects, used;
};

static struct page *current;

void *
heap_alloc(size_t size)
{
	void *memory;

	if (size > LARGEST_SMALL)
		return (void *)pages_alloc_high(size);
	if (current == NULL || size > PAGE_BYTES - current->used) {
		if ((current = (void *)pages_alloc_high(PAGE_BYTES)) == NULL)
			return NULL;
		*current = (struct page){ 0, ALIGNMENT };
	}
	memory = (char *)current + current->used;
	current->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
	current->objects++;
	return memory;
}

void
heap_free(void *memory, size_t size)
{
	struct page *page = (void *)((kld_addr_t)memory & -PAGE_BYTES);

	if (size > LARGEST_SMALL) {
		pages_free((kld_addr_t)memory, size);
	} else if (--page->objects == 0) {
		if (page == current)
			current = NULL;
		pages_free((kld_addr_t)page, PAGE_BYTES);
	}
}
