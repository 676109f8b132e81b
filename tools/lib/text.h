/*
 * Lines of fields, as people save them: any line ending or none, a byte-order
 * mark, any white space, blank lines, and comments from a # that begins a
 * field.
 */
#ifndef LIB_TEXT_H
#define LIB_TEXT_H

#include "lib/file.h"

struct text {
	const char *path;
	char *next;
	unsigned line; /* of the latest fields */
};

/* False, with a message, if it is not text. The file is then cut up in place.
 */
bool text_open(struct text *, const struct file *);

/* How many fields the next line has, or 0 at the end. Stores up to a limit. */
size_t text_fields(struct text *, char **fields, size_t limit);

/* A message about the latest line. A field to quote may follow it. False. */
bool text_error(const struct text *, const char *message, const char *field);

#endif
