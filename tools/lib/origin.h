/*
 * What a prelinked module records of the file that it was made from, for a
 * debugger. The loader never reads it.
 *
 * The section holds strings. The first is the original's path. One follows for
 * each of the original's sections with SHF_ALLOC, in their order. It reads
 * "ROW+OFFSET NAME" in hexadecimal: the section lies so far into the row of
 * the prelinked module's map that has this index.
 */
#ifndef LIB_ORIGIN_H
#define LIB_ORIGIN_H

#include "lib/file.h"

#define ORIGIN_SECTION ".kobj.origin"

struct origin_section {
	const char *name;
	unsigned long row, offset;
};

/* The strings lie in the prelinked file, and the sections are for free(). */
struct origin {
	const char *path; /* NULL if the module is not prelinked */
	struct origin_section *sections;
	size_t count;
};

/* These two print why they fail. */
bool read_origin(const struct file *module, struct origin *);
/* Whether a file is a plain module with the sections that were recorded. */
bool check_original(const struct origin *, const struct file *);

#endif
