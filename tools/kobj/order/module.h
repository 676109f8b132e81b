/* Building a module's call graph. What returns false has printed why. */
#ifndef ORDER_MODULE_H
#define ORDER_MODULE_H

#include "lib/elf.h"
#include "graph.h"

/* A symbol's or a section's name, for one of the things that bear it. */
struct name {
	struct kld_node node; /* in the table, for the first bearer only */
	struct function *function; /* NULL for an import, or for data */
	struct name *twin; /* another function of this name */
	bool warned;
};

struct module {
	const struct elf *elf;
	struct graph graph;
	struct function **function_of; /* by section, or NULL */
	struct name *names;
	size_t name_count;
	struct kld_table name_table;
};

/* Find the functions. Whatever the result, module_close() may follow. */
bool module_open(struct module *, const struct elf *);
void module_close(struct module *);
struct name *module_find(struct module *, const char *);

/* Either party may be NULL, for code outside the module. */
void module_add_call(struct module *, struct function *caller,
    struct function *callee, double count);

/* The sources of weights. Use one; a profile's bytes are cut up in place. */
bool weigh_by_profile(struct module *, const struct file *);
bool weigh_by_object(struct module *);

#endif
