/*
 * Prelinking: from a survey of a module to a file that leaves the loader
 * little to do. docs/prelink.md describes the result. A function that returns
 * false has printed why.
 */
#ifndef PRELINK_PRELINK_H
#define PRELINK_PRELINK_H

#include "lib/elf.h"
#include "lib/survey.h"

/*
 * A run of sections that the loader places as one. Its index is its place + 1.
 */
struct part {
	const struct survey_section *first, *last;
	uint32_t align;
	/*
	 * The symbols for its start: as data, and as a function of each mode.
	 */
	uint32_t anchors[3];
};

/* Where a section of the original has gone. */
struct home {
	const struct survey_section *section; /* NULL if it is not loaded */
	uint32_t part, offset;
	uint32_t mark; /* the symbol that names the stretch which holds it */
};

/* A relocation that is left to the loader, in the new file's terms. */
struct entry {
	uint64_t
	    columns[KLD_COLUMNS]; /* the first is an offset, not yet a step */
	uint32_t part;
	uint32_t
	    group; /* 0 if it may use a pool, or else one more than its type */
	bool applied;
};

struct bytes {
	unsigned char *start;
	size_t size, room;
};

struct prelink {
	const struct elf *elf;
	bool keeps_symbols;
	struct survey survey;

	struct part *parts;
	struct home *homes; /* by the original's indices */
	uint32_t part_count;

	struct elf_symbol *symbols;
	uint32_t *new_symbols; /* by the original's indices, or 0 */
	uint32_t symbol_count, symbol_room;
	uint32_t first_global, bound_count, bound_names_size;
	uint32_t guard_symbol;
	struct bytes names;

	struct entry *entries;
	size_t entry_count;
	struct bytes tables;
};

/* What the command reports. */
struct prelink_result {
	struct file file; /* its bytes are for free() */
	size_t reloc_count, left_count;
};

/* prelink.c. After a failure there is nothing to free. */
bool prelink(const struct elf *, const struct kld_order_text *,
    bool keeps_symbols, struct prelink_result *);

/* bytes.c. Appending gives the offset, and with NULL adds zeros. */
size_t append(struct bytes *, const void *, size_t);
size_t append_string(struct bytes *, const char *);
void put_little(unsigned char *, size_t size, uint64_t);

/* parts.c */
void form_parts(struct prelink *);
uint32_t part_size(const struct part *);

/* marks.c adds the symbols that keep the names of sections. */
void add_marks(struct prelink *);

/* symbols.c. The name is given as so many bytes. */
uint32_t append_symbol(struct prelink *, struct elf_symbol, size_t name_length);
/* The symbol that stands for one of the original's, and what to add to it. */
uint32_t symbol_for(struct prelink *, uint32_t old, bool exactly,
    uint64_t *addend);
void add_locals(struct prelink *);
void add_globals(struct prelink *);
void add_exports(struct prelink *);

/* tables.c */
bool is_left_to_loader(const struct prelink *, const struct survey_site *);
bool check_overlaps(struct prelink *);
void add_anchors(struct prelink *);
void write_entries(struct prelink *);

/* file.c */
bool write_prelinked_file(struct prelink *, struct file *);

#endif
