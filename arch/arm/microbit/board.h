/* The BBC micro:bit's nRF51822, as QEMU has it. */
#ifndef MICROBIT_BOARD_H
#define MICROBIT_BOARD_H

#include "qemu/qemu.h"

/* The flash for modules. machine.mk has the boot image put at its start. */
#define FLASH_ARENA	 0x14000UL
#define FLASH_END	 0x40000UL
#define FLASH_PAGE_BYTES 1024UL

#define RAM_START 0x20000000UL
#define RAM_END	  0x20004000UL

/* Called by start.S. The frame is where the CPU meant to stack registers. */
NORETURN void machine_start(void);
NORETURN void cpu_trap(unsigned vector, const uint32_t *frame);

/* nvmc.c has two hooks for a struct kld_flash. */
int nvmc_erase(void *, const struct kld_memory *);
int nvmc_write(void *, kld_addr_t, const void *, size_t);

/* flash.c takes or gives back the flash pages that some bytes lie in. */
void flash_init(void);
void flash_mark(kld_addr_t, size_t, bool taken);

#endif
