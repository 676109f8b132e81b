/*
 * A port that notes each block which the loader takes and gives back, and then
 * tells how much memory that is on the target. A block is smaller on a 32-bit
 * CPU than here, so the target's unit says what kind of record each one holds.
 */
#ifndef LIB_LEDGER_H
#define LIB_LEDGER_H

#include "lib/host_port.h"

/* What a module costs on its target, in bytes. */
struct footprint {
	struct {
		size_t size, align;
	} segments[KLD_SEGMENTS];
	size_t image; /* all that map is asked for */
	size_t peak, kept, trimmed; /* of the tables */
};

/* It must not move once it is set up. Blocks last until it is closed. */
struct ledger {
	struct host_port host;
	bool is_narrow;
	struct ledger_block **events; /* a block's first is its allocation */
	size_t count, room;
	struct ledger_block *latest_found;
	/* This runs when an image is about to be thrown away. */
	void (*before_unmap)(struct ledger *);
	void (*unmap)(void *, const struct kld_memory *);
	struct kld_load *load;
};

/* The port is a copy of another, which must have mapped nothing. */
void ledger_open(struct ledger *, const struct host_port *, unsigned word_size);
void ledger_close(struct ledger *);

/*
 * The block with this address in it is an array of such records. NULL is none.
 */
void ledger_label(struct ledger *, const void *, size_t size,
    size_t narrow_size);
/* The block holds one such record, and then text. */
void ledger_label_head(struct ledger *, const void *, size_t size,
    size_t narrow_size);

/* The bytes in use now, and the most that have been. */
size_t ledger_balance(const struct ledger *, size_t *peak);

#endif
