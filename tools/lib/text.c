#include <string.h>

#include "lib/cli.h"
#include "lib/text.h"

bool
text_open(struct text *text, const struct file *file)
{
	*text = (struct text){ file->path, file->bytes, 0 };
	if (memchr(file->bytes, '\0', file->size) == NULL)
		return true;
	warnx("%s: not plain text (it may be UTF-16); save it as UTF-8",
	    file->path);
	return false;
}

static bool
ends_line(char c)
{
	return c == '\n' || c == '\r' || c == '\0';
}

/* In bytes. No-break spaces and byte-order marks are as unseen as the rest. */
static inline size_t
space_at(const char *text)
{
	if ((unsigned char)*text <= ' ')
		return !ends_line(*text);
	if ((unsigned char)*text < 0x80)
		return 0;
	if (strncmp(text, "\xc2\xa0", 2) == 0)
		return 2;
	return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static size_t
split_line(struct text *text, char **fields, size_t limit)
{
	char *next = text->next;
	size_t count = 0;

	while (!ends_line(*next)) {
		size_t space = space_at(next);

		if (space != 0) {
			*next = '\0';
			next += space;
		} else if (*next == '#') {
			next += strcspn(next, "\r\n");
		} else {
			if (count++ < limit)
				*fields++ = next;
			while ((signed char)*next > ' ' ||
			    (!ends_line(*next) && space_at(next) == 0))
				next++;
		}
	}
	text->next = next + (*next != '\0') +
	    (next[0] == '\r' && next[1] == '\n');
	*next = '\0';
	text->line++;
	return count;
}

size_t
text_fields(struct text *text, char **fields, size_t limit)
{
	size_t count = 0;

	while (count == 0 && *text->next != '\0')
		count = split_line(text, fields, limit);
	return count;
}

bool
text_error(const struct text *text, const char *message, const char *field)
{
	fprintf(stderr, "kobj: %s:%u: %s", text->path, text->line, message);
	if (field != NULL) {
		fputs(": ", stderr);
		put_name(field, stderr);
	}
	putc('\n', stderr);
	return false;
}
