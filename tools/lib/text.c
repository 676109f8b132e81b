#include <string.h>

#include "lib/cli.h"
#include "lib/text.h"

bool
text_open(struct text *text, const struct file *file)
{
	*text = (struct text){ .path = file->path, .next = file->bytes };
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

char *
skip_space(char *text)
{
	for (size_t space; (space = space_at(text)) != 0;)
		text += space;
	return text;
}

char *
skip_field(char *text)
{
	while ((signed char)*text > ' ' ||
	    (!ends_line(*text) && space_at(text) == 0))
		text++;
	return text;
}

char *
text_line(struct text *text)
{
	while (*text->next != '\0') {
		char *line = skip_space(text->next);
		char *end = line + strcspn(line, "\r\n");

		text->next = end + (*end != '\0') +
		    (end[0] == '\r' && end[1] == '\n');
		*end = '\0';
		text->line++;
		if (*line != '\0' && (*line != '#' || text->keep_comments))
			return line;
	}
	return NULL;
}

char *
text_field(char **rest)
{
	char *field = skip_space(*rest), *end = skip_field(field);

	*rest = end + space_at(end);
	*end = '\0';
	return field;
}

char *
text_trim(char *text)
{
	char *start = skip_space(text), *end = start;

	for (char *next = start; !ends_line(*next); next = skip_space(end))
		end = skip_field(next);
	*end = '\0';
	return start;
}

/* This is a comment, or the module's name in /proc/kallsyms. */
static bool
is_remark(const char *space)
{
	const char *word = space + 1, *end;

	if (*word == '#')
		return space[-1] == ' ' || strchr(" #", word[1]) != NULL;
	if (*word != '[')
		return false;
	end = word + strcspn(word, " \t");
	return end[-1] == ']' && strchr("#\t", end[strspn(end, " ")]) != NULL;
}

bool
cut_remark(char *name)
{
	bool has_remark;

	while (*name != '\0' && *name != '\t' &&
	    !(*name == ' ' && is_remark(name)))
		name++;
	has_remark = *name != '\0';
	*name = '\0';
	return has_remark;
}

bool
cut_default_version(char *name)
{
	char *version = strstr(name, "@@");

	if (version != NULL)
		*version = '\0';
	return version != NULL;
}

bool
text_error(const struct text *text, const char *message, const char *field)
{
	fprintf(stderr, "kobj: %s:%u: %s", text->path, text->line, message);
	if (field != NULL) {
		fputs(": ", stderr);
		quote_name(field);
	}
	putc('\n', stderr);
	return false;
}
