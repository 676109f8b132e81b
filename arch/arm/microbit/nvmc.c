/* The flash controller. The CPU waits while it works, even for instructions. */
#include <sys/systm.h>

#include "board.h"

#define NVMC_READY	0x4001e400UL
#define NVMC_CONFIG	0x4001e504UL
#define NVMC_ERASE_PAGE 0x4001e508UL

enum { READ_ONLY, WRITABLE, ERASABLE };

static void
command(kld_addr_t address, uint32_t value)
{
	device_write(address, value);
	while (device_read(NVMC_READY) == 0)
		continue;
}

int
nvmc_erase(void *cookie, const struct kld_memory *slot)
{
	(void)cookie;
	command(NVMC_CONFIG, ERASABLE);
	for (size_t done = 0; done < slot->size; done += FLASH_PAGE_BYTES)
		command(NVMC_ERASE_PAGE, slot->address + done);
	command(NVMC_CONFIG, READ_ONLY);
	return 0;
}

int
nvmc_write(void *cookie, kld_addr_t address, const void *bytes, size_t size)
{
	uint32_t word;

	(void)cookie;
	command(NVMC_CONFIG, WRITABLE);
	for (size_t done = 0; done < size; done += sizeof(word)) {
		memcpy(&word, (const char *)bytes + done, sizeof(word));
		command(address + done, word);
	}
	command(NVMC_CONFIG, READ_ONLY);
	return 0;
}
