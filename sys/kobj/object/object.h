/*
 * What outlives a load. It is the same for every target, so one copy of the
 * code that works on it serves all of them.
 */
#ifndef KOBJ_OBJECT_OBJECT_H
#define KOBJ_OBJECT_OBJECT_H

#include "../image/entry.h"
#include "../image/mapping.h"
#include "../reloc/init_use.h"
#include "../support/arena.h"
#include "../symbol/bindings.h"

/* An array of constructors or destructors. */
struct kld_array {
	kld_addr_t address;
	uint32_t size;
	bool destructs, reversed;
};

/* What the object knows of its insides. kld_trim() frees all of it. */
struct kld_details {
	struct kld_arena arena, entry_arena;
	struct kld_chunk *chunks; /* the storage of COMMON follows the file's */
	const char *section_names;
	uint32_t section_count;
	uint32_t common_align; /* only an order is told it */
	bool skipped_labels; /* so its table of symbols has room to spare */
	struct kld_bindings bindings;
	const struct kld_entry *latest_entry;
};

struct kld_object {
	struct kld_context context;
	void *owner;
	struct kld_arena arena; /* holds this, the exports and the arrays */
	struct kld_mapping mapping;

	struct kld_definition *exports;
	uint32_t export_count, export_room;
	struct kld_array *arrays;
	uint32_t array_count;

	struct kld_details *details; /* a constant, once it is trimmed */
	struct kld_installed *installed; /* NULL unless it is in flash */

	/* These last only until affix. */
	struct kld_arena link_arena;
	struct kld_linker *linker; /* NULL if it has nothing left to do */

	uint32_t elf_flags;
	unsigned char mode_bit; /* of a function's address */
	unsigned char init_use;
	bool is_prelinked, is_published, init_is_freed;
	char name[];
};

KLD_ALWAYS_INLINE bool
kld_is_installed(const struct kld_object *object)
{
	return KLD_CONFIG_FLASH && object->installed != NULL;
}

/* lifetime.c. Failure is printed. */
struct kld_object *kld_create(const struct kld_port *,
    const struct kld_request *);

/* protect.c syncs the caches and protects the pages, after the last write. */
bool kld_protect(struct kld_object *);

/* exports.c */
bool kld_export(struct kld_object *);
void kld_withdraw_init(struct kld_object *);

#endif
