/*
 * An ELF file of either class and byte order, edited in place. It shares no
 * code with the loader, and trusts its input.
 */
#ifndef JUDGE_OBJECT_H
#define JUDGE_OBJECT_H

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct object {
	unsigned char *bytes;
	size_t size;
	bool wide, big;
	unsigned machine, sections, symbols;
	unsigned symtab; /* a section's index */
};

struct relocation {
	unsigned char *entry;
	unsigned section, symbol, type;
	uint64_t offset;
	bool explicit;
	uint64_t addend; /* if explicit */
};

#define FIELD_OF(type, at, name) \
	(at) + offsetof(type, name), sizeof(((type *)0)->name)
#define GET(o, type, at, name)                                          \
	((o)->wide ? load(FIELD_OF(Elf64_##type, at, name), (o)->big) : \
		     load(FIELD_OF(Elf32_##type, at, name), (o)->big))
#define SET(o, type, at, name, value)                                      \
	((o)->wide ?                                                       \
		store(FIELD_OF(Elf64_##type, at, name), (o)->big, value) : \
		store(FIELD_OF(Elf32_##type, at, name), (o)->big, value))

#define SECTION(o, i, name)	   GET(o, Shdr, section_header(o, i), name)
#define SYMBOL(o, i, name)	   GET(o, Sym, symbol_entry(o, i), name)
#define SET_SECTION(o, i, name, v) SET(o, Shdr, section_header(o, i), name, v)
#define SET_SYMBOL(o, i, name, v)  SET(o, Sym, symbol_entry(o, i), name, v)

uint64_t load(const unsigned char *, size_t size, bool big);
void store(unsigned char *, size_t size, bool big, uint64_t);
uint64_t sign_extend(uint64_t, unsigned bits);

/* The contents, followed by a zero byte. */
unsigned char *slurp(const char *path, size_t *size);
void read_object(struct object *, const char *path);
void write_object(const struct object *, const char *path);

unsigned char *section_header(const struct object *, unsigned);
unsigned char *section_bytes(const struct object *, unsigned);
const char *section_name(const struct object *, unsigned);
bool is_allocated(const struct object *, unsigned section);
/* As it would be in ld's output section, once that is relocated. */
bool is_writable(const struct object *, unsigned section);

unsigned char *symbol_entry(const struct object *, unsigned);
const char *symbol_name(const struct object *, unsigned);
unsigned symbol_type(const struct object *, unsigned);

/* Those that apply to allocated sections. The caller frees the array. */
struct relocation *list_relocations(const struct object *, size_t *count);
void retype(const struct object *, struct relocation *, unsigned type);
void cancel(const struct object *, struct relocation *);

#endif
