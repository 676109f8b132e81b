/*
 * What a slot holds: this record, the segments that are not writable, the
 * tables, and in its last word a checksum of all before. Only the firmware that
 * wrote a slot accepts it, so the format is that firmware's own structures.
 */
#ifndef KOBJ_FLASH_RECORD_H
#define KOBJ_FLASH_RECORD_H

#include <kobj/exports.h>
#include <kobj/flash.h>

#include "../object/installed.h"
#include "../support/tree.h"

/* A new format takes a new number. */
#define KLD_RECORD_MAGIC 0x316c666bU

enum kld_slot_table {
	/* The first values of the variables, less the last bss. */
	KLD_SLOT_DATA,
	KLD_SLOT_ARRAYS,
	KLD_SLOT_IMPORTS, /* their links are flags, as of a symbol */
	KLD_SLOT_EXPORTS,
	KLD_SLOT_SIZES, /* of the exports */
	KLD_SLOT_BUCKETS,
	KLD_SLOT_NAMES,
	KLD_SLOT_TABLES
};

struct kld_record {
	uint32_t magic, size;
	uint32_t firmware; /* the checksum of its ID */
	uint32_t elf_flags, mode_bit;
	uint32_t export_flags; /* that all exports have beside their own */
	uint32_t ram_size;
	kld_addr_t ram_address, slot_address;
	struct kld_record_segment {
		uint32_t
		    offset; /* in the RAM if it is writable, else the slot */
		uint32_t size, used;
	} segments[KLD_SEGMENTS];
	struct kld_record_table {
		uint32_t offset, count;
	} tables[KLD_SLOT_TABLES];
};

static inline size_t
kld_slot_entry_size(unsigned table)
{
	static const unsigned char sizes[KLD_SLOT_TABLES] = { 1,
		sizeof(struct kld_array), sizeof(struct kld_export_entry),
		sizeof(struct kld_export_entry), sizeof(uint32_t),
		sizeof(uint32_t), 1 };

	return sizes[table];
}

static inline const void *
kld_slot_table(const struct kld_record *record, enum kld_slot_table table)
{
	return (const char *)record + record->tables[table].offset;
}

/* record.c. A checksum starts from the magic number. */
uint32_t kld_checksum(uint32_t, const void *, size_t);
/* The record of a slot that is whole, sound and this firmware's; else NULL. */
const struct kld_record *kld_check_record(struct kld_context *,
    const struct kld_flash *, const struct kld_memory *);

/* attach.c has the steps that installing and attaching share. */
bool kld_begin_installed(struct kld_object *, struct kld_flash *);
bool kld_map_variables(struct kld_object *, size_t size, kld_addr_t low,
    kld_addr_t high);
void kld_locate_segments(struct kld_object *, const struct kld_record *,
    const struct kld_memory *slot);
bool kld_adopt(struct kld_object *, const struct kld_record *);

/* installed.c */
bool kld_check_export(const struct kld_installed *, const char *name,
    kld_addr_t address, unsigned flags);
void kld_publish_installed(struct kld_installed *);

#endif
