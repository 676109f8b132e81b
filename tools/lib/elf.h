/*
 * An ELF file of any target, decoded and checked by the loader's own code.
 * A function that returns false has printed why.
 */
#ifndef LIB_ELF_H
#define LIB_ELF_H

#include "../../sys/kobj/input/elf.h"
#include "lib/file.h"
#include "lib/target.h"

#define SHT_LLVM_ADDRSIG 0x6fff4c03U
#define SHT_LLVM_PROFILE 0x6fff4c09U

struct elf_section {
	const char *name;
	const unsigned char *bytes; /* NULL if the file has none */
	uint64_t flags, address, offset, size, align, entry_size;
	uint32_t name_offset, type, link, info;
};

struct elf_symbol {
	const char *name;
	uint64_t value, size;
	uint32_t name_offset;
	uint32_t section; /* its index however large, or 0 if it lies in none */
	uint16_t special; /* then SHN_UNDEF, SHN_ABS, SHN_COMMON or the like */
	unsigned char info, other;
};

/*
 * The symbol exists. If the type is known, the field is within its section,
 * and the addend is the one that the loader would use, wherever it was kept.
 * But a compressed section is not looked into.
 */
struct elf_reloc {
	uint64_t offset;
	int64_t addend;
	uint32_t symbol, type;
	bool implicit; /* the table has no addends */
};

struct elf {
	struct file file; /* the caller's */
	const struct target *target;
	uint32_t type, flags;
	uint64_t section_table; /* its offset */
	bool has_segments;
	bool code_reversed; /* so the fields of instructions read wrongly */
	uint32_t names_section, symbol_table; /* indices; the second may be 0 */
	struct elf_section *sections;
	struct elf_symbol *symbols;
	uint32_t section_count, symbol_count;
	unsigned features; /* of the least kernel that it suits */
	bool has_attributes, is_prelinked;
	struct reading *reading; /* the loader's own view */
};

/* Reads the sections. Whatever the result, elf_close() may follow. */
bool elf_open(struct elf *, const struct file *);
/* Likewise, but only a module that is not prelinked, and with its symbols. */
bool elf_open_module(struct elf *, const struct file *);
void elf_close(struct elf *);

bool elf_read_symbols(struct elf *);
/* As the table's header has it. The symbols need not have been read. */
size_t elf_global_count(const struct elf *);

/* Whether a kernel's symbol is one that a module could be bound to. */
bool elf_is_offered(const struct elf_symbol *);

bool elf_holds_relocs(const struct elf_section *);
/* Decode such a section into an array for free(). Needs the symbols read. */
bool elf_read_relocs(const struct elf *, uint32_t table, struct elf_reloc **,
    size_t *count);

/*
 * The indices of the sections that load, as the loader would lay them out by
 * an order, and then a 0. It is for free(), or NULL on failure. Each section's
 * segment is stored by its index.
 */
uint32_t *elf_arrange(const struct elf *, const struct kld_order_text *,
    unsigned char *segments);

/*
 * Make a file of some sections, with the header of another. It sets their
 * offsets and the first of them. The bytes are for free().
 */
bool elf_write(const struct elf *model, struct elf_section *, uint32_t count,
    uint32_t names_section, struct file *);

/* A number of up to 8 bytes, in the file's order. */
uint64_t elf_number(const struct elf *, const unsigned char *, size_t);
void elf_put_number(const struct elf *, unsigned char *, size_t, uint64_t);

#endif
