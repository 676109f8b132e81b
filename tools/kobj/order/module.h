/* From a module to its call graph. What returns false has printed why. */
#ifndef ORDER_MODULE_H
#define ORDER_MODULE_H

#include "lib/elf.h"
#include "graph.h"

/* A symbol's or a section's name, for one of the things that bear it. */
struct name {
	struct kld_node node; /* in the table, for the first bearer only */
	struct section *section; /* a function if any is; NULL for an import */
	struct name *twin; /* another function of this name */
	char *trimmed; /* the name's storage, if the file has it with blanks */
	bool shared; /* by several sections */
	bool warned;
};

struct module {
	const struct elf *elf;
	struct graph graph;
	struct section **section_at; /* by ELF index, or NULL */
	struct name *names;
	size_t name_count;
	struct kld_table name_table;
	bool has_length[KLD_MAX_NAME_LENGTH + 1]; /* some name has it */
	bool has_semicolon; /* likewise */
	struct section *got2, **got2_targets; /* the latter by word */
	size_t warning_count;
};

/* module.c. Whatever the result, module_close() may follow. */
bool module_open(struct module *, const struct elf *);
void module_close(struct module *);

/* Count a warning, and say whether it is among the few that are printed. */
bool module_may_warn(struct module *);
void module_end_warnings(const struct module *);

/* Give each hot section its line. What no line can select becomes cold. */
void module_name_hot_sections(struct module *);

/* An order file, whose bytes are for free(). */
struct file text_of_order(const struct order *);

/*
 * The sections as the loader lays them out under an order file, and then NULL.
 * The array is for free(), or NULL if the loader refuses.
 */
const struct section **module_arrange(const struct module *,
    const struct file *);

/* names.c */
void index_names(struct module *);
/* The text need not be terminated; the byte at its end is briefly changed. */
struct name *find_name(struct module *, char *start, char *end);
/* Give a line to each hot section that some line selects alone. */
void choose_lines(struct module *);

/* The sources of weights. Use one; a profile's bytes are cut up in place. */
bool weigh_by_profile(struct module *, const struct file *);
bool weigh_by_object(struct module *);

/*
 * Then data gets the heat of the hottest function that refers to it. If nothing
 * was measured, references to functions become the calls.
 */
bool follow_references(struct module *);
/* The target may be NULL, for something outside the module. */
void add_reference(struct graph *, struct section *user,
    struct section *target);

/* got2.c. These are given a section's index, and its relocations. */
bool holds_got2(const struct module *, uint32_t);
bool read_got2(struct module *, uint32_t, const struct elf_reloc *, size_t);
void follow_got2(struct module *, uint32_t, const struct elf_reloc *, size_t);

static inline struct section *
target_of_reloc(const struct module *module, const struct elf_reloc *reloc)
{
	return module->section_at[module->elf->symbols[reloc->symbol].section];
}

static inline struct section *
if_function(struct section *section)
{
	return section != NULL && section->kind == CODE ? section : NULL;
}

#endif
