/* A kernel's symbols as text: nm, System.map or /proc/kallsyms. */
#include <ctype.h>
#include <string.h>

#include "lib/cli.h"
#include "lib/text.h"
#include "link.h"

#define SHORTEST_LINE sizeof("0 T x")

/* An address of a 32-bit CPU may have been printed with its sign extended. */
static bool
parse_address(const char *text, const struct target *target,
    kld_addr_t *address)
{
	kld_addr_t number = 0;

	if (text[0] == '0' && tolower((unsigned char)text[1]) == 'x' && text[2])
		text += 2;
	for (; *text != '\0'; text++) {
		unsigned digit = (unsigned)*text - '0';
		unsigned letter = ((unsigned)*text | ' ') - 'a';

		if ((digit > 9 && letter > 5) || number >> 60 != 0)
			return false;
		number = number << 4 | (digit > 9 ? letter + 10 : digit);
	}
	*address = target->word_size == 4 ? (uint32_t)number : number;
	return *address == number || ~number >> 31 == 0;
}

static bool
is_type(const char *field)
{
	return field[0] != '\0' && field[1] == '\0' &&
	    !isdigit((unsigned char)field[0]);
}

static bool
is_mapping_symbol(char type, const char *name)
{
	return name[0] == '$' && strchr("bdrt", type) != NULL &&
	    name[1] != '\0' && strchr("adt", name[1]) != NULL &&
	    strchr(". \t", name[2]) != NULL;
}

/* ADDRESS [SIZE] TYPE NAME, or TYPE NAME for what is undefined. */
static bool
add_line(struct kernel *kernel, const struct text *text,
    const struct target *target, char *rest)
{
	const char *first = text_field(&rest), *letter;
	kld_addr_t address, size;
	bool global;
	char type;

	if (is_type(first) && strchr("Uvw", *first) != NULL && *rest != '\0')
		return true;
	letter = text_field(&rest);
	if (!is_type(letter) && parse_address(letter, target, &size))
		letter = text_field(&rest);
	type = *letter;
	global = type == 'u' ||
	    (isupper((unsigned char)type) && type != 'U' && type != 'N');
	if (!is_type(letter) || (global && rest[strspn(rest, " \t")] == '\0'))
		return text_error(text,
		    "expected an address, a type letter and a name, as nm prints",
		    NULL);
	if (!parse_address(first, target, &address))
		return text_error(text, "not a hexadecimal address of this CPU",
		    first);
	if (strchr("BbDdRrTt", type) != NULL)
		kernel_occupy(kernel, address + 1);
	if (!global && is_mapping_symbol(type, rest = text_trim(rest)))
		kernel->mappings[kernel->mapping_count++] =
		    (struct mapping){ address, rest[1] };
	return !global ||
	    kernel_define(kernel, rest, address,
		(type == 'T' || type == 'W' ? KLD_FUNCTION : 0) |
		    (strchr("VWu", type) != NULL ? KLD_WEAK : 0)) ||
	    text_error(text, "an earlier line gives another address to", rest);
}

/*
 * A name is all the rest of its line, as nm means it. But people and other
 * tools add to lines, so the name may also be what is left without that.
 */
static void
add_short_name(struct kernel *kernel, const struct kld_definition *whole)
{
	const char *next = whole->node.name;
	char *copy, *name;
	bool has_more;

	while ((signed char)*next > ' ' && *next != '@')
		next++;
	if (*next == '\0')
		return;
	name = text_trim(copy = kernel_copy(kernel, whole->node.name));
	has_more = cut_remark(name);
	has_more |= cut_default_version(text_trim(name));
	if (has_more || name != copy || strcmp(name, whole->node.name) != 0)
		kernel_alias(kernel, name, whole, has_more);
}

static size_t
count_bytes(const struct file *file, char byte)
{
	size_t count = 0;

	for (const char *next = file->bytes; (next = strchr(next, byte));
	     next++)
		count++;
	return count;
}

bool
kernel_read_text(struct kernel *kernel, const struct file *file,
    const struct target *target)
{
	size_t count = 1 + count_bytes(file, '\n') + count_bytes(file, '\r');
	struct text text;
	char *line;

	if (!text_open(&text, file))
		return false;
	if (count > 1 + file->size / SHORTEST_LINE)
		count = 1 + file->size / SHORTEST_LINE;
	kernel_make_room(kernel, count);
	kernel->mappings = ecalloc(count, sizeof(*kernel->mappings));
	kernel->is_text = true;
	while ((line = text_line(&text)) != NULL) {
		if (!add_line(kernel, &text, target, line))
			return false;
	}
	if (kernel->end == 1 && kernel->count >= 2) {
		warnx("%s: every address is 0; read /proc/kallsyms as root",
		    file->path);
		return false;
	}
	count = kernel->count;
	for (size_t i = 0; i < count; i++)
		add_short_name(kernel, &kernel->symbols[i].definition);
	return true;
}
