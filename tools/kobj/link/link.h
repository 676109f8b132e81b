/* The parts of kobj link. A function that returns false has printed why. */
#ifndef LINK_LINK_H
#define LINK_LINK_H

#include "lib/elf.h"

/* Names point into the file, or into the ELF reader's copy of them. */
struct kernel {
	struct kld_table table;
	struct kld_definition *definitions;
	size_t count;
	size_t module_symbols; /* the table has buckets for these too */
	kld_addr_t end; /* of all that it occupies, as far as is known */
	struct elf elf;
};

/* The file is ELF, or text from nm. In any case kernel_close() may follow. */
bool kernel_open(struct kernel *, const struct file *, const struct target *,
    size_t module_symbols);
void kernel_close(struct kernel *);

/* The features of a named CPU or, for NULL, of the one that the module names.
 */
bool cpu_features(const struct elf *, const char *cpu, unsigned *features);

void print_map(const struct kld_object *);
void print_types(const struct target *);

#endif
