/*
 * The arena's free pages, as a list of runs in order of address. Modules
 * come from the low end, which is nearest the kernel, and the heap from the
 * high end. A free page is unmapped, so a stale pointer into it faults.
 */
#include "kernel.h"

#define END ((uint16_t)ARENA_PAGES)

/* Indexed by the first page of a run. */
static struct run {
	uint16_t pages, next;
} runs[ARENA_PAGES];
static uint16_t first_run;
static kld_addr_t arena;

/* Put a run, unless it is empty, where a link points. */
static void
insert_run(uint16_t *link, size_t page, size_t pages)
{
	if (pages == 0)
		return;
	runs[page] = (struct run){ (uint16_t)pages, *link };
	*link = (uint16_t)page;
}

void
pages_init(kld_addr_t address, size_t taken)
{
	size_t pages = PAGES_IN(taken);

	arena = address;
	first_run = END;
	insert_run(&first_run, pages, ARENA_PAGES - pages);
	machine_protect(arena, pages * PAGE_BYTES, PAGE_RODATA);
}

/* Cut pages out of the run that a link points to. */
static kld_addr_t
take(uint16_t *link, size_t page, size_t pages)
{
	size_t start = *link, end = start + runs[start].pages;
	kld_addr_t address = arena + page * PAGE_BYTES;

	*link = runs[start].next;
	insert_run(link, page + pages, end - (page + pages));
	insert_run(link, start, page - start);
	machine_protect(address, pages * PAGE_BYTES, PAGE_DATA);
	return address;
}

kld_addr_t
pages_alloc_low(size_t size, kld_addr_t low, kld_addr_t high)
{
	size_t pages = PAGES_IN(size);
	size_t lowest = low > arena ? (low - arena - 1) / PAGE_BYTES + 1 : 0;

	if (size > ARENA_SIZE)
		return 0;
	for (uint16_t *link = &first_run; *link != END;
	     link = &runs[*link].next) {
		size_t page = *link > lowest ? *link : lowest;

		if (page + pages > (size_t)*link + runs[*link].pages)
			continue;
		if (arena + page * PAGE_BYTES + size - 1 > high)
			break;
		return take(link, page, pages);
	}
	return 0;
}

kld_addr_t
pages_alloc_high(size_t size)
{
	size_t pages = PAGES_IN(size);
	uint16_t *best = NULL;

	for (uint16_t *link = &first_run; *link != END;
	     link = &runs[*link].next) {
		if (runs[*link].pages >= pages)
			best = link;
	}
	if (best == NULL || size > ARENA_SIZE)
		return 0;
	return take(best, (size_t)*best + runs[*best].pages - pages, pages);
}

static void
join_next(struct run *run)
{
	if (run->next == END || &runs[run->next] != run + run->pages)
		return;
	run->pages = (uint16_t)(run->pages + runs[run->next].pages);
	run->next = runs[run->next].next;
}

void
pages_free(kld_addr_t address, size_t size)
{
	size_t page = (address - arena) / PAGE_BYTES;
	uint16_t *link = &first_run;
	struct run *before = NULL;

	if (size == 0)
		return;
	machine_protect(address, PAGES_IN(size) * PAGE_BYTES, PAGE_NONE);
	for (; *link < page; link = &before->next)
		before = &runs[*link];
	insert_run(link, page, PAGES_IN(size));
	join_next(&runs[page]);
	if (before != NULL)
		join_next(before);
}
