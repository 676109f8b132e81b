/*
 * A module as the phases of packing change it. Sections and symbols keep their
 * old indices until they are written. A phase that returns false has printed
 * why.
 */
#ifndef PACK_DRAFT_H
#define PACK_DRAFT_H

#include "lib/elf.h"
#include "pack.h"

/* Of an entry in a group, or in the table of extended section indices. */
#define INDEX_SIZE 4U

struct part {
	struct elf_section section;
	unsigned char *own_bytes; /* then they are the section's bytes */

	/* If it is a relocation table. */
	struct elf_reloc *relocs;
	size_t reloc_count;
	bool implicit;

	/* If it is relocated: for each byte, whether fields share it. */
	unsigned char *claims;
};

/* A new order for sections or symbols, made by appending each in turn. */
struct numbering {
	uint32_t *old, *new; /* each indexed by the other */
	uint32_t count; /* so far; index 0 stays where it is */
};

struct draft {
	struct elf elf;
	const struct pack_options *options;
	struct part *parts; /* with room for one more */
	uint32_t part_count;
	uint32_t long_indices; /* a part, or 0 */
	struct numbering sections, symbols;
	bool misleads_linker;
};

/* draft.c */
bool draft_open(struct draft *, const struct file *,
    const struct pack_options *);
void draft_close(struct draft *);
bool refuse(const struct draft *, const char *name, const char *fault);
bool refuse_size(const struct draft *);
unsigned char *edit_bytes(struct part *);
unsigned char *replace_bytes(struct part *, size_t size); /* by zeros */
struct numbering new_numbering(size_t room);
void free_numbering(const struct numbering *);
void append_once(struct numbering *, uint32_t old);

/* Whether a part is a relocation table for a section that loads. */
bool is_loaded_table(const struct draft *, const struct part *);

/* check.c */
bool check_module(const struct draft *);

/* addends.c, section_order.c, symbol_order.c */
bool choose_encodings(struct draft *);
bool order_sections(struct draft *);
void order_symbols(struct draft *);

/* names.c, tables.c, write.c */
bool write_names(struct draft *);
bool write_tables(struct draft *);
bool write_file(struct draft *, struct file *);

#endif
