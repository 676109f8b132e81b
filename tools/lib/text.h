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
	unsigned line; /* the number of the latest */
	bool keep_comments; /* text_line() leaves every # to the caller */
};

/*
 * False, with a message, if it is not text. The file is then cut up in place.
 */
bool text_open(struct text *, const struct file *);

/*
 * The next line that is neither blank nor all comment, from its first field
 * on, or NULL at the end. A later # is left for the caller to judge.
 */
char *text_line(struct text *);

/*
 * Cut the first field off a line, or give "" if it has none. The rest begins
 * after one character of white space, and may be a name that holds more.
 */
char *text_field(char **rest);

/* These step over white space, or over what is none, and cut nothing. */
char *skip_space(char *);
char *skip_field(char *);

/* Cut the white space off both ends of part of a line. */
char *text_trim(char *);

/*
 * These cut off what may follow a symbol's name, and say whether it did. A
 * remark is a comment, anything after a tab, or the module in /proc/kallsyms.
 */
bool cut_remark(char *name);
bool cut_default_version(char *name);

/* A message about the latest line. A field to quote may follow it. False. */
bool text_error(const struct text *, const char *message, const char *field);

#endif
