/* The loader for each CPU and byte order, all in one program. */
#ifndef LIB_TARGET_H
#define LIB_TARGET_H

#include <kobj/loader.h>

struct elf;
struct elf_reloc;

/* A row of a handler's table, in the words that it uses. */
struct reloc_type {
	uint32_t number;
	const char *name, *operand, *origin, *field, *range;
	unsigned size; /* of the field, in bytes */
	unsigned bits, shift, align;
	bool branch;
};

struct target {
	const char *name;
	unsigned machine, word_size;
	bool big_endian;
	unsigned mode_bit; /* of a function's address */
	const struct reloc_type *types; /* ends with a NULL name */

	int (*load)(const struct kld_port *, const struct kld_request *,
	    struct kld_object **);
	int (*affix)(struct kld_object *);

	/* Behind elf_open(), elf_read_symbols() and elf_read_relocs(). */
	bool (*read_sections)(struct elf *);
	bool (*read_symbols)(struct elf *);
	bool (*read_relocs)(const struct elf *, uint32_t table,
	    struct elf_reloc **, size_t *);

	/* The addend in the field of a known type, under REL's rules. */
	int64_t (*get_addend)(uint32_t type, const unsigned char *);
	void (*put_addend)(uint32_t type, unsigned char *, int64_t);
};

/* Ends with NULL. */
extern const struct target *const targets[];

const struct target *target_named(const char *);

/* The target that an ELF file is for; else NULL, with a message. */
const struct target *target_of(const char *path, const void *, size_t);

/* NULL if the handler does not know the type. */
const struct reloc_type *target_type(const struct target *, uint32_t number);

#endif
