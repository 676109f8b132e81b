/* Slots for prelinked modules, in whole pages of flash. */
#include "board.h"
#include "kernel.h"

#define PAGES ((FLASH_END - FLASH_ARENA) / FLASH_PAGE_BYTES)

extern const char build_id_start[], build_id_end[];

static unsigned char taken_pages[PAGES / 8];

static size_t
page_of(kld_addr_t address)
{
	return (address - FLASH_ARENA) / FLASH_PAGE_BYTES;
}

static bool
is_taken(size_t page)
{
	return taken_pages[page / 8] >> page % 8 & 1;
}

void
flash_mark(kld_addr_t address, size_t size, bool taken)
{
	const size_t end = page_of(address + size + FLASH_PAGE_BYTES - 1);

	for (size_t page = page_of(address); page < end; page++) {
		if (is_taken(page) != taken)
			taken_pages[page / 8] ^= (unsigned char)(1U
			    << page % 8);
	}
}

static int
place(void *cookie, struct kld_memory *slot, size_t align)
{
	kld_addr_t start = FLASH_ARENA;

	(void)cookie;
	for (kld_addr_t end = start; end < FLASH_END;) {
		const bool is_usable = !is_taken(page_of(end)) &&
		    (start & (align - 1)) == 0;

		end += FLASH_PAGE_BYTES;
		if (!is_usable) {
			start = end;
		} else if (end - start >= slot->size) {
			flash_mark(start, slot->size, true);
			slot->address = start;
			slot->bytes = (unsigned char *)start;
			return 0;
		}
	}
	return ENOMEM;
}

static void
release(void *cookie, const struct kld_memory *slot)
{
	(void)cookie;
	flash_mark(slot->address, slot->size, false);
}

static int
flash_available(void)
{
	size_t pages = 0;

	for (size_t page = 0; page < PAGES; page++)
		pages += !is_taken(page);
	return (int)(pages * FLASH_PAGE_BYTES);
}

EXPORT(flash_available);

void
flash_init(void)
{
	static struct kld_flash flash = { .firmware_id = build_id_start,
		.place = place,
		.erase = nvmc_erase,
		.write = nvmc_write,
		.release = release };

	flash.firmware_id_size = (size_t)(build_id_end - build_id_start);
	port_use_flash(&flash);
}
