/* The loader for each CPU and byte order, all in one program. */
#ifndef LIB_TARGET_H
#define LIB_TARGET_H

#include <kobj/flash.h>

struct elf;
struct elf_reloc;
struct elf_section;
struct elf_symbol;
struct footprint;
struct ledger;
struct survey;

/* These lie alike in the header of every ELF file. */
enum { ELF_CLASS_AT = 4, ELF_ORDER_AT = 5, ELF_MACHINE_AT = 18 };

/* A row of a handler's table, in the words of the ABI. */
struct reloc_type {
	const char *name, *operand, *origin, *field, *range;
	uint32_t number;
	unsigned size; /* of the field, in bytes */
	unsigned bits, shift, align;
	bool branch, maybe_branch, uses_got, is_data;
	bool pins_addend, parts_addend; /* as in howto.h */
};

/* A type that the handler knows by name, and refuses. */
struct refused_type {
	const char *name;
	uint32_t number;
};

/* A name that --cpu takes. */
struct cpu_model {
	const char *name;
	unsigned features;
};

/* ELF's records for a target. Each function fills one. */
struct record_writer {
	size_t header_size, section_size, symbol_size, rel_size, rela_size;
	uint32_t last_type; /* that REL and RELA can hold */

	/* The header is a copy of another's. The numbers have 16 bits. */
	void (*locate_sections)(void *, uint64_t offset, uint32_t count,
	    uint32_t names);
	void (*put_section)(void *, const struct elf_section *);
	void (*put_symbol)(void *, const struct elf_symbol *, uint32_t section);
	void (*put_reloc)(void *, const struct elf_reloc *, bool with_addend);

	/* These return a size. With NULL for the bytes, that is all they do. */
	size_t (*put_crel)(unsigned char *, const struct elf_reloc *,
	    size_t count, bool with_addends);
	size_t (*put_uleb)(unsigned char *, uint32_t);
};

struct target {
	const char *name;
	unsigned machine, word_size;
	bool big_endian;
	unsigned mode_bit; /* of a function's address */
	bool prefers_rel, adds_fields;
	uint32_t text_flags; /* of a section, that bear on its stubs */
	unsigned conventions; /* the features that --cpu leaves alone */
	/* These three end with a NULL name. */
	const struct reloc_type *types;
	const struct refused_type *refused_types;
	const struct cpu_model *models;
	bool (*is_machine)(unsigned);
	const char *(*refusal)(uint32_t type);

	int (*load)(const struct kld_port *, const struct kld_request *,
	    struct kld_object **);
	int (*affix)(struct kld_object *);
	bool (*can_install)(const struct kld_source *);
	int (*install)(const struct kld_port *, struct kld_flash *,
	    const struct kld_request *, struct kld_object **);
	int (*peek)(const struct kld_port *, const struct kld_request *,
	    struct kld_peek *);
	/* Load, affix, trim and unload, for lib/ledger.h to count the bytes. */
	bool (*measure)(struct ledger *, const struct kld_request *,
	    struct footprint *);

	/* Behind elf_open(), elf_read_symbols() and the rest. */
	bool (*read_sections)(struct elf *);
	bool (*read_symbols)(struct elf *, bool must_be_module);
	bool (*read_relocs)(const struct elf *, uint32_t table,
	    struct elf_reloc **, size_t *);
	void (*close)(struct elf *);
	uint32_t *(*arrange)(const struct elf *, const struct kld_order_text *,
	    unsigned char *segments);
	const struct reloc_type *(*find_type)(uint32_t number);

	/* The addend in the field of a known type, under REL's rules. */
	int64_t (*get_addend)(uint32_t type, const unsigned char *);
	void (*put_addend)(uint32_t type, unsigned char *, int64_t);
	/* Whether the field of a known type bears on an addend in CREL. */
	bool (*may_omit_bias)(uint32_t type);

	/* These are for prelinking; lib/survey.h describes them. */
	bool (*open_survey)(struct survey *, const struct elf *,
	    const struct kld_order_text *);
	bool (*finish_survey)(struct survey *);
	void (*close_survey)(struct survey *);

	const struct record_writer *writer;
};

/* Ends with NULL. */
extern const struct target *const targets[];

const struct target *target_named(const char *);

/* The target that an ELF file is for; else NULL, with a message. */
const struct target *target_of(const char *path, const void *, size_t);

/* NULL if the handler does not know the type. */
const struct reloc_type *target_type(const struct target *, uint32_t number);

#endif
