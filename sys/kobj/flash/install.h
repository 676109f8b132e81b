/*
 * Installing is a load whose image is never whole in RAM. The slot is made from
 * its first byte to its last, twice: a dry pass finds every fault and every
 * stub, and only then is the flash erased and written.
 */
#ifndef KOBJ_FLASH_INSTALL_H
#define KOBJ_FLASH_INSTALL_H

#include "../load/load.h"
#include "record.h"

/* Where relocated bytes go. */
struct kld_output {
	bool (*put)(struct kld_output *, const void *, size_t);
};

/* How far a table has been applied. */
struct kld_bookmark {
	uint32_t table; /* its offset in the prelinking section */
	uint32_t done; /* so many bytes of its entries */
	uint32_t previous, due; /* the latest entry's offset, and the next's */
};

/* A module that is read piece by piece. */
struct kld_stream {
	struct kld_load load;
	/* Where each part's tables begin in the prelinking section, or 0. */
	uint32_t *first_tables;
	struct kld_bookmark *bookmarks; /* for the tables of one part */
	uint32_t bookmark_room;
	bool only_pointers; /* to the module itself are to be relocated */
};

struct kld_writer {
	struct kld_output output;
	const struct kld_installed *installed;
	unsigned char *buffer;
	size_t room, done;
	uint32_t sum;
	bool is_dry;
};

struct kld_installer {
	struct kld_stream stream;
	struct kld_writer writer;
	struct kld_record record;
	uint32_t *buckets;
	char *name; /* of the latest export that was read from the file */
	size_t name_room;
};

/* stream.c makes the plan and binds the imports. Nothing has a place yet. */
KLD_STAGE bool kld_open_stream(struct kld_stream *, const struct kld_request *);
/* Put out a section that has contents, relocated. */
KLD_STAGE bool kld_stream_part(struct kld_stream *, uint32_t index,
    struct kld_output *);

/* writer.c */
KLD_STAGE bool kld_open_writer(struct kld_writer *,
    const struct kld_installed *, struct kld_arena *);
KLD_STAGE void kld_rewind(struct kld_writer *, bool is_dry);
KLD_STAGE bool kld_write(struct kld_writer *, const void *, size_t);
/* Write zeros up to an offset in the slot. */
KLD_STAGE bool kld_skip_to(struct kld_writer *, size_t);
KLD_STAGE bool kld_seal(struct kld_writer *, size_t slot_size);

/* slot.c lays the slot out, and gets it and the RAM from the port. */
KLD_STAGE bool kld_place_slot(struct kld_installer *);

/* symbols.c counts and writes the tables from the imports on. */
KLD_STAGE bool kld_count_symbols(struct kld_installer *);
KLD_STAGE bool kld_write_symbols(struct kld_installer *);

KLD_ALWAYS_INLINE size_t
kld_write_size(const struct kld_flash *flash)
{
	return flash->write_size > sizeof(uint32_t) ? flash->write_size :
						      sizeof(uint32_t);
}

#endif
