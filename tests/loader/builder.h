/*
 * ELF objects of any target, made in memory so that a test can make them
 * wrongly or very large. The layout comes from libc's elf.h, not the loader's.
 */
#ifndef TESTS_BUILDER_H
#define TESTS_BUILDER_H

#include <elf.h>

#include "lib/target.h"

#define SHT_CREL      0x40000014U
#define CREL_IMPLICIT (SHT_CREL + 1) /* an encoding: CREL without addends */

#define TEXT   (SHF_ALLOC | SHF_EXECINSTR)
#define RODATA SHF_ALLOC
#define DATA   (SHF_ALLOC | SHF_WRITE)

/* A symbol's st_info. */
#define LOCAL	 ELF32_ST_INFO(STB_LOCAL, STT_NOTYPE)
#define GLOBAL	 ELF32_ST_INFO(STB_GLOBAL, STT_NOTYPE)
#define FUNCTION ELF32_ST_INFO(STB_GLOBAL, STT_FUNC)
#define WEAK	 ELF32_ST_INFO(STB_WEAK, STT_NOTYPE)

/* Every object begins with these sections. */
enum { SECTION_NAMES = 1, SYMBOL_NAMES, SYMBOLS };

struct buffer {
	unsigned char *bytes;
	size_t size, room;
};

struct part {
	struct buffer contents;
	unsigned table; /* the section that relocates this one, or 0 */
	uint64_t entries, latest[4]; /* if this is a CREL table */
};

struct builder {
	const struct target *target;
	uint32_t encoding; /* of the tables that are yet to be begun */
	struct buffer header, table, parts;
	unsigned section_count, symbol_count;
	struct buffer file; /* once finished */
};

extern const uint32_t encodings[4];

void begin_object(struct builder *, const struct target *, uint32_t encoding);
/* Afterwards nothing can be added, but any field or byte can still be set. */
void finish_object(struct builder *);
void discard_object(struct builder *);

/* These return the new index. A section is zeros, aligned to a word. */
unsigned add_section(struct builder *, const char *, uint32_t type,
    uint32_t flags, size_t);
unsigned add_symbol(struct builder *, const char *, unsigned info,
    unsigned section, uint64_t value);
void add_reloc(struct builder *, unsigned section, uint64_t offset,
    uint32_t type, unsigned symbol, int64_t addend);

struct part *part(const struct builder *, unsigned section);

void put_number(bool big_endian, unsigned char *, size_t, uint64_t);
uint64_t get_number(bool big_endian, const unsigned char *, size_t);

/* Set a member of a record, by its name in the ABI. */
#define SET_HEADER(builder, member, value) \
	SET_IN(builder, &(builder)->header, Ehdr, 0, member, value)
#define SET_SECTION(builder, index, member, value) \
	SET_IN(builder, &(builder)->table, Shdr, index, member, value)
#define SET_SYMBOL(builder, index, member, value)                              \
	SET_IN(builder, &part(builder, SYMBOLS)->contents, Sym, index, member, \
	    value)

struct member {
	size_t record_size, offset, size;
};

#define MEMBER(type, name)                                                    \
	{                                                                     \
		sizeof(type), offsetof(type, name), sizeof(((type *)0)->name) \
	}
#define SET_IN(builder, buffer, type, index, name, value)        \
	set_member(builder, buffer, index,                       \
	    (const struct member[]){ MEMBER(Elf32_##type, name), \
		MEMBER(Elf64_##type, name) },                    \
	    (uint64_t)(value))
void set_member(const struct builder *, struct buffer *, size_t index,
    const struct member by_class[2], uint64_t);

#endif
