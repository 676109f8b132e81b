/*
 * A microcontroller's flash and RAM, on top of the recorder. It aborts if the
 * loader writes flash that is not erased, or writes any of it twice.
 */
#ifndef TESTS_BOARD_H
#define TESTS_BOARD_H

#include "lib/file.h"

#include "../loader/sample.h"

#define FLASH_BASE MODULE_BASE
#define FLASH_SIZE 0x40000U
#define RAM_BASE   (FLASH_BASE + FLASH_SIZE)
#define RAM_SIZE   0x4000U

enum flash_hook { PLACE_SLOT, ERASE, WRITE, MAP_RAM, SEAL_OFF, FLASH_HOOKS };

/* It must not move once it is set up. */
struct board {
	struct recorder recorder;
	struct kld_flash flash;
	uint32_t firmware_id;

	/* For a test to set. */
	enum flash_hook failing;
	unsigned fail_at; /* that hook's call that fails, from 1; or 0 */
	size_t power; /* only so many more bytes of flash change */
	size_t next_slot, next_ram; /* offsets, which each use moves on */

	/* What has happened. */
	unsigned calls[FLASH_HOOKS], slots, mappings;
	size_t written; /* the offset of the first byte that may be written */

	_Alignas(8) unsigned char rom[FLASH_SIZE], ram[RAM_SIZE];
};

/* The flash starts out erased. */
void board_init(struct board *, const struct target *);
/* Aborts unless all is given back. Afterwards only the flash is as it was. */
void board_reset(struct board *);

int board_install(struct board *, const struct file *, unsigned flags,
    struct kld_object **);
int board_attach(struct board *, size_t offset, struct kld_object **);

/* Finish and discard an object. The bytes of the result are for free(). */
struct file prelinked(struct builder *);

#endif
