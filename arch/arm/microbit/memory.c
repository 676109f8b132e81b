/*
 * One heap serves for pages and for small objects, since both come in units of
 * 8 bytes. Its free runs are a list in order of address. Modules come from the
 * low end, and the loader's tables from the high end.
 */
#include "board.h"
#include "kernel.h"

struct run {
	struct run *next;
	size_t units;
};

_Static_assert(sizeof(struct run) == PAGE_BYTES, "one unit must hold a run");

static _Alignas(PAGE_BYTES) struct run heap[MEMORY_BYTES / PAGE_BYTES];
static struct run *first_run;

/* The arena that the kernel knows holds only the boot image, in flash. */
void
pages_init(kld_addr_t arena, size_t taken)
{
	flash_mark(arena, taken, true);
	pages_free((kld_addr_t)heap, sizeof(heap));
}

static struct run *
take(struct run **link, size_t skipped, size_t units)
{
	struct run *run = *link, *start = run + skipped;
	const size_t rest = run->units - skipped - units;

	if (rest != 0) {
		start[units] = (struct run){ run->next, rest };
		run->next = start + units;
	}
	if ((run->units = skipped) == 0)
		*link = run->next;
	return start;
}

/* No RAM is within a branch's reach of the kernel, so a wish for that fails. */
kld_addr_t
pages_alloc_low(size_t size, kld_addr_t low, kld_addr_t high)
{
	if (low > RAM_START || high < RAM_END)
		return 0;
	for (struct run **link = &first_run; *link; link = &(*link)->next) {
		if ((*link)->units >= PAGES_IN(size))
			return (kld_addr_t)take(link, 0, PAGES_IN(size));
	}
	return 0;
}

void *
heap_alloc(size_t size)
{
	struct run **best = NULL;

	for (struct run **link = &first_run; *link; link = &(*link)->next) {
		if ((*link)->units >= PAGES_IN(size))
			best = link;
	}
	return best ?
	    take(best, (*best)->units - PAGES_IN(size), PAGES_IN(size)) :
	    NULL;
}

static void
join_next(struct run *run)
{
	if (run + run->units == run->next)
		*run = (struct run){ run->next->next,
			run->units + run->next->units };
}

void
heap_free(void *memory, size_t size)
{
	struct run **link = &first_run, *run = memory, *before = NULL;

	for (; *link != NULL && *link < run; link = &before->next)
		before = *link;
	*run = (struct run){ *link, PAGES_IN(size) };
	*link = run;
	join_next(run);
	if (before != NULL)
		join_next(before);
}

void
pages_free(kld_addr_t address, size_t size)
{
	if (address < RAM_START)
		flash_mark(address, size, false);
	else if (size != 0)
		heap_free((void *)address, size);
}
