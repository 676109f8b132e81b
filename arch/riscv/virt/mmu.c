/* Sv32's two levels of page tables. */
#include "cpu.h"

#define BLOCK_BYTES 0x400000UL

enum { VALID = 1, READ = 2, WRITE = 4, EXECUTE = 8, USED = 0xc0 };

#define ENTRY(address, bits) ((uint32_t)(address) / PAGE_BYTES << 10 | (bits))
#define PAGING_ON	     0x80000000U

static _Alignas(4096) uint32_t blocks[1024];
static _Alignas(4096) uint32_t pages[RAM_SIZE / PAGE_BYTES];

static size_t
page_of(kld_addr_t address)
{
	return (address - (kld_addr_t)ram_start) % FAR_DISTANCE / PAGE_BYTES;
}

bool
is_mapped(kld_addr_t address)
{
	return blocks[address / BLOCK_BYTES] % 16 == VALID &&
	    (pages[page_of(address)] & VALID);
}

void
machine_protect(kld_addr_t address, size_t size, enum page_access access)
{
	static const uint32_t bits[] = {
		[PAGE_DATA] = VALID | USED | READ | WRITE,
		[PAGE_RODATA] = VALID | USED | READ,
		[PAGE_TEXT] = VALID | USED | READ | EXECUTE,
	};
	size_t first = page_of(address);

	for (size_t i = first; i < first + size / PAGE_BYTES; i++)
		pages[i] = ENTRY((kld_addr_t)ram_start + i * PAGE_BYTES,
		    bits[access]);
	__asm__ volatile("sfence.vma" : : : "memory");
}

void
machine_sync(kld_addr_t address, size_t size)
{
	(void)address;
	(void)size;
	__asm__ volatile("fence.i" : : : "memory");
}

void
mmu_start(void)
{
	for (size_t offset = 0; offset < RAM_SIZE; offset += BLOCK_BYTES) {
		kld_addr_t address = (kld_addr_t)ram_start + offset;

		blocks[address / BLOCK_BYTES] =
		    blocks[(address + FAR_DISTANCE) / BLOCK_BYTES] =
			ENTRY(&pages[page_of(address)], VALID);
	}
	blocks[PLIC / BLOCK_BYTES] = ENTRY(PLIC, VALID | USED | READ | WRITE);
	blocks[UART / BLOCK_BYTES] = ENTRY(UART, VALID | USED | READ | WRITE);
	image_map();
	WRITE_REGISTER(satp, PAGING_ON | (uintptr_t)blocks / PAGE_BYTES);
}
