/* Rewrite a module so that it loads to the same image from a smaller file. */
#ifndef PACK_PACK_H
#define PACK_PACK_H

#include <kobj/loader.h>

#include "lib/elf.h"

enum pack_relocs { PACK_CREL, PACK_REL_DATA, PACK_RELA, PACK_KINDS };

/* As --relocs takes them. */
extern const char *const pack_relocs_names[PACK_KINDS];

struct pack_options {
	enum pack_relocs relocs;
	const struct kld_order_text *order; /* or NULL */
	bool drop_signature;
};

struct pack_result {
	struct file file; /* its bytes are for free() */
	/* The relocations of sections that load, and their tables' bytes. */
	size_t reloc_count, size_before, size_after;
	bool misleads_linker; /* GNU ld would miss an addend */
};

/* False, with a message and nothing to free, if the module is refused. */
bool pack(const struct file *, const struct pack_options *,
    struct pack_result *);

/* False, with a message, if rewriting the file would lose a signature. */
bool check_unsigned(const struct elf *);

#endif
