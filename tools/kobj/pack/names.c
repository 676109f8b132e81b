/*
 * The table of section names, in which .rela.text has become .crel.text. If
 * it holds the symbols' names too, they are written again.
 */
#include <string.h>

#include "lib/cli.h"
#include "draft.h"

struct name {
	const char *prefix, *rest;
	size_t prefix_length, length; /* the second is of the whole */
	uint32_t *offset;
};

static const char *
prefix_for(uint32_t type)
{
	return type == SHT_CREL ? ".crel" : type == SHT_RELA ? ".rela" : ".rel";
}

static struct name
name_of(const char *prefix, const char *rest, uint32_t *offset)
{
	size_t prefix_length = strlen(prefix);

	return (struct name){ prefix, rest, prefix_length,
		prefix_length + strlen(rest), offset };
}

/* A table that was not named after its old encoding keeps its name. */
static struct name
section_name(const struct draft *draft, uint32_t index)
{
	struct elf_section *section = &draft->parts[index].section;
	const char *name = section->name != NULL ? section->name : "";

	if (elf_holds_relocs(section)) {
		const char *old = prefix_for(draft->elf.sections[index].type);

		if (strncmp(name, old, strlen(old)) == 0 &&
		    strlen(name) < KLD_MAX_NAME_LENGTH)
			return name_of(prefix_for(section->type),
			    name + strlen(old), &section->name_offset);
	}
	return name_of("", name, &section->name_offset);
}

static char
letter(const struct name *name, size_t index)
{
	if (index < name->prefix_length)
		return name->prefix[index];
	return name->rest[index - name->prefix_length];
}

/* How many letters two names end with alike. */
static size_t
common_tail(const struct name *a, const struct name *b)
{
	size_t i = a->length, j = b->length;

	if (a->rest == b->rest && a->prefix == b->prefix)
		return i;
	for (; i > 0 && j > 0 && letter(a, i - 1) == letter(b, j - 1); j--)
		i--;
	return a->length - i;
}

/* From the last letter, so that a name follows those that end with it. */
static int
by_tail(const void *one, const void *other)
{
	const struct name *a = one, *b = other;
	size_t tail = common_tail(a, b);

	if (tail == a->length || tail == b->length)
		return (a->length < b->length) - (a->length > b->length);
	return (unsigned char)letter(a, a->length - tail - 1) -
	    (unsigned char)letter(b, b->length - tail - 1);
}

/* Give each name its offset, and return the table's size. */
static size_t
place_names(struct name *names, size_t count)
{
	size_t size = 1;

	qsort(names, count, sizeof(*names), by_tail);
	for (size_t i = 0; i < count; i++) {
		const struct name *name = &names[i];

		if (i == 0 || common_tail(name - 1, name) < name->length)
			size += name->length + 1;
		*name->offset = name->length ?
		    (uint32_t)(size - 1 - name->length) :
		    0;
	}
	return size;
}

bool
write_names(struct draft *draft)
{
	struct elf *elf = &draft->elf;
	struct name *names = ecalloc(draft->part_count + elf->symbol_count,
	    sizeof(*names));
	unsigned char *bytes;
	size_t count = 0, size;

	for (uint32_t i = 1; i < draft->part_count; i++)
		names[count++] = section_name(draft, i);
	if (elf->symbol_table != 0 &&
	    elf->sections[elf->symbol_table].link == elf->names_section) {
		for (uint32_t i = 1; i < elf->symbol_count; i++)
			names[count++] = name_of("", elf->symbols[i].name,
			    &elf->symbols[i].name_offset);
	}
	if ((size = place_names(names, count)) > KLD_MAX_FILE_SIZE) {
		free(names);
		return refuse_size(draft);
	}
	bytes = replace_bytes(&draft->parts[elf->names_section], size);
	for (const struct name *name = names; name != names + count; name++) {
		unsigned char *text = bytes + *name->offset;

		if (*text != '\0')
			continue;
		memcpy(text, name->prefix, name->prefix_length);
		memcpy(text + name->prefix_length, name->rest,
		    name->length - name->prefix_length);
	}
	free(names);
	return true;
}
