/* The parts of kobj link. A function that returns false has printed why. */
#ifndef LINK_LINK_H
#define LINK_LINK_H

#include <kobj/description.h>

#include "lib/elf.h"
#include "lib/host_port.h"

struct kernel_symbol {
	struct kld_definition definition;
	bool is_alias; /* the file has this name only as part of another */
	bool ambiguous; /* it is an alias for more than one address */
	bool used, called, mode_unknown; /* kernel_settle() finds these out */
};

/* ARM's $a, $t and $d say what lies from an address on. */
struct mapping {
	kld_addr_t address;
	char contents;
};

/* Names point into the file, or into a copy. */
struct kernel {
	const char *path;
	struct kld_table table;
	struct kernel_symbol *symbols;
	struct mapping *mappings;
	char **copies;
	size_t count, mapping_count, copy_count;
	size_t module_symbols; /* the table has buckets for these too */
	kld_addr_t end; /* of all that it occupies, as far as is known */
	bool is_text, any_ambiguous;
	struct elf elf;
	struct kld_description description; /* or zeros; it lists no exports */
	const char **extra_sections;
};

/* What the user says that the functions at even addresses are. */
enum kernel_isa { ISA_UNSTATED, ISA_ARM, ISA_THUMB };

/* The file is ELF, or text from nm. In any case kernel_close() may follow. */
bool kernel_open(struct kernel *, const struct file *, const struct target *,
    size_t module_symbols);
void kernel_close(struct kernel *);

/* These serve the reader of text, and print nothing. */
void kernel_make_room(struct kernel *, size_t count);
void kernel_occupy(struct kernel *, kld_addr_t end);
/* False if the name has another address, and neither is weak. */
bool kernel_define(struct kernel *, const char *, kld_addr_t, unsigned flags);
/* If an alias yields, a symbol whose whole name it is makes no conflict. */
void kernel_alias(struct kernel *, const char *, const struct kld_definition *,
    bool yields);
/* There is room for one copy of each name. It lasts as long as the kernel. */
char *kernel_copy(struct kernel *, const char *);

/* This makes room and defines the exports only if the file lists them. */
bool kernel_read_port(struct kernel *);
/* Make a port and a request like the kernel's own, but for the features. */
void kernel_apply_port(struct kernel *, struct kld_port *,
    struct kld_request *);

bool kernel_read_text(struct kernel *, const struct file *,
    const struct target *);

/* Mark the Thumb functions that a module uses, as far as can be known. */
bool kernel_settle(struct kernel *, struct elf *module, unsigned features,
    enum kernel_isa);
/* Name those that are still in doubt. False if that is an error. */
bool kernel_report_modes(const struct kernel *, bool is_warning);

/*
 * The features of a named CPU or, for NULL, of the one that the kernel's file
 * was built for. With no kernel either, they are the least that the module
 * needs.
 */
bool cpu_features(const struct elf *module, const struct kernel *,
    const char *cpu, unsigned *features);

void print_map(const struct kld_object *);
bool print_sizes(struct elf *module, struct host_port *,
    const struct kld_request *, bool has_kernel);
void print_types(const struct target *);
void print_refused_types(const struct target *);

#endif
