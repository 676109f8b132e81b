/* Two-level page tables with 4 KiB pages, and the caches. */
#include "common/cpu.h"

#define SECTION_BYTES  0x100000UL
#define TABLE_ENTRIES  (SECTION_BYTES / PAGE_BYTES)
#define DEVICE_SECTION 0x412U /* uncached, and on ARMv7 not executable */
#define HIGH_VECTORS   0xffff0000UL
#define CACHE_LINE     32UL /* the shortest of any of these CPUs */

/* The MMU, both caches, the write buffer and high vectors. */
#define CONTROL_ALWAYS 0x300dU

static _Alignas(16384) uint32_t sections[4096];
static _Alignas(1024) uint32_t pages[RAM_SIZE / PAGE_BYTES];
static _Alignas(1024) uint32_t vector_pages[TABLE_ENTRIES];
static const struct mmu_format *format;

static void
barrier(void)
{
#if __ARM_ARCH >= 7
	__asm__ volatile("dsb; isb" : : : "memory");
#else
	CP15_WRITE("c7, c10, 4", 0); /* drain the write buffer */
#endif
}

static void
clean_data_cache(kld_addr_t start, size_t size)
{
	for (kld_addr_t line = start & -CACHE_LINE; line < start + size;
	     line += CACHE_LINE)
		CP15_WRITE("c7, c10, 1", line);
	barrier();
}

void
machine_sync(kld_addr_t address, size_t size)
{
	clean_data_cache(address, size);
	CP15_WRITE("c7, c5, 0", 0); /* invalidate the instruction cache */
#if __ARM_ARCH >= 7
	CP15_WRITE("c7, c5, 6", 0); /* and the branch predictor */
#endif
	barrier();
}

void
machine_protect(kld_addr_t address, size_t size, enum page_access access)
{
	kld_addr_t offset = (address - (kld_addr_t)ram_start) % FAR_DISTANCE;
	uint32_t entry = ((kld_addr_t)ram_start + offset) |
	    format->page[access];
	uint32_t *first = &pages[offset / PAGE_BYTES];
	size_t count = size / PAGE_BYTES;

	for (size_t i = 0; i < count; i++)
		first[i] = entry + i * PAGE_BYTES;
	/* The MMU reads its tables from memory, not through the cache. */
	clean_data_cache((kld_addr_t)first, count * sizeof(*first));
	CP15_WRITE("c8, c7, 0", 0); /* invalidate the TLB */
	barrier();
}

static void
attach_table(kld_addr_t address, const uint32_t *table)
{
	sections[address / SECTION_BYTES] = (uintptr_t)table | format->table;
}

void
mmu_start(const struct mmu_format *cpu_format, kld_addr_t devices, size_t size)
{
	format = cpu_format;
	for (size_t offset = 0; offset < RAM_SIZE; offset += SECTION_BYTES) {
		kld_addr_t address = (kld_addr_t)ram_start + offset;
		const uint32_t *table = &pages[offset / PAGE_BYTES];

		attach_table(address, table);
		if (offset >= ARENA_OFFSET)
			attach_table(address + FAR_DISTANCE, table);
	}
	for (kld_addr_t at = devices; at < devices + size; at += SECTION_BYTES)
		sections[at / SECTION_BYTES] = at | DEVICE_SECTION;
	attach_table(HIGH_VECTORS, vector_pages);
	vector_pages[HIGH_VECTORS / PAGE_BYTES % TABLE_ENTRIES] =
	    (uintptr_t)text_start | format->page[PAGE_TEXT];
	image_map();

	CP15_WRITE("c2, c0, 0", sections);
	CP15_WRITE("c3, c0, 0", 1); /* domain 0 obeys the tables */
	CP15_WRITE("c1, c0, 0",
	    CP15_READ("c1, c0, 0") | CONTROL_ALWAYS | format->control);
	barrier();
}
