/* The names to export: from an ELF file, from nm's output or from a list. */
#include <ctype.h>
#include <string.h>

#include "lib/text.h"
#include "exports.h"

#define SEPARATORS ",;"

/* NULL, or why the name cannot be exported. */
static const char *
add_name(struct export_list *list, const char *name, enum export_kind kind,
    bool is_weak)
{
	size_t size = strlen(name) + 1;
	char *copy;

	for (const char *next = name; *next != '\0'; next++) {
		if (iscntrl((unsigned char)*next))
			return "an assembler cannot spell this name";
	}
	if (size - 1 > KLD_MAX_NAME_LENGTH)
		return "this name is longer than the loader's limit";
	copy = memcpy(ecalloc(size, 1), name, size);
	cut_default_version(copy);
	if (*copy == '\0' || strcmp(copy, TABLE_NAME) == 0) {
		free(copy);
		return NULL;
	}
	if (list->count == list->room)
		list->names = ereallocarray(list->names,
		    list->room = 2 * list->room + 64, sizeof(*list->names));
	list->names[list->count++] = (struct export_name){ copy, kind,
		is_weak };
	return NULL;
}

static bool
add_elf_symbols(struct export_list *list, const struct elf *elf)
{
	for (uint32_t i = 1; i < elf->symbol_count; i++) {
		const struct elf_symbol *symbol = &elf->symbols[i];
		const char *fault;

		if (!elf_is_offered(symbol))
			continue;
		fault = add_name(list, symbol->name,
		    ELF_ST_TYPE(symbol->info) == STT_FUNC ? EXPORT_FUNCTION :
							    EXPORT_DATA,
		    ELF_ST_BIND(symbol->info) != STB_GLOBAL);
		if (fault != NULL) {
			fprintf(stderr, "kobj: %s: %s: ", elf->file.path,
			    fault);
			quote_name(symbol->name);
			fputc('\n', stderr);
			return false;
		}
	}
	return true;
}

static bool
read_elf(struct export_list *list, const struct file *file)
{
	struct elf elf;
	bool sound = elf_open(&elf, file) && elf_read_symbols(&elf) &&
	    add_elf_symbols(list, &elf);

	elf_close(&elf);
	return sound;
}

static bool
is_hexadecimal(char *field)
{
	char *digits = field + (strncmp(field, "0x", 2) == 0 ? 2 : 0);

	return *digits != '\0' &&
	    digits + strspn(digits, "0123456789abcdefABCDEF") ==
	    skip_field(digits);
}

/* A type is one character, and a name follows it. */
static bool
is_type(char *field)
{
	char *name = skip_space(skip_field(field));

	return (isalpha((unsigned char)*field) || *field == '?') &&
	    skip_field(field) == field + 1 && *name != '\0' &&
	    !(name[0] == '#' && skip_field(name) == name + 1);
}

/*
 * The type in a line of nm's, [ADDRESS [SIZE]] TYPE NAME, or else NULL. With no
 * address, nm prints no local symbol.
 */
static char *
find_type(char *line)
{
	char *field = line;

	for (int numbers = 0; numbers <= 2; numbers++) {
		if (is_type(field) &&
		    (numbers != 0 || isupper((unsigned char)*field) ||
			strchr("vw", *field) != NULL))
			return field;
		if (!is_hexadecimal(field))
			break;
		field = skip_space(skip_field(field));
	}
	return NULL;
}

/* nm gives a constant in the text the letter of a function. */
static const char *
add_nm_line(struct export_list *defined, struct export_list *undefined,
    char *line)
{
	char type = *line, *name = skip_space(line + 1);

	cut_remark(name);
	name = text_trim(name);
	if (type == 'U')
		return add_name(undefined, name, EXPORT_UNTYPED, false);
	if (type != 'u' && (!isupper((unsigned char)type) || type == 'N'))
		return NULL;
	return add_name(defined, name,
	    type == 'T' || type == 'W' ? EXPORT_UNTYPED : EXPORT_DATA,
	    strchr("VWu", type) != NULL);
}

/* Only separators and a comment may follow a name. */
static bool
ends_listed_line(char *rest)
{
	while (*(rest = skip_space(rest)) != '\0' &&
	    strchr(SEPARATORS, *rest) != NULL)
		rest++;
	return *rest == '\0' || *rest == '#';
}

/* A name stands alone, or in double quotes. nm heads each file with NAME:. */
static const char *
add_listed_line(struct export_list *list, char *line)
{
	bool quoted = *line == '"';
	char *name = line + quoted;
	char *end = quoted ? strchr(name, '"') : skip_field(name);

	if (!quoted && strcspn(name, SEPARATORS) < (size_t)(end - name))
		end = name + strcspn(name, SEPARATORS);
	if (end == NULL || !ends_listed_line(end + quoted))
		return "expected one name, in double quotes if it holds a "
		       "space or a comma, or else a line as nm prints it";
	if (!quoted && end != name && end[-1] == ':')
		return NULL;
	*end = '\0';
	return add_name(list, name, EXPORT_UNTYPED, false);
}

/* Text with only undefined names, as from nm -u, lists what a module needs. */
static bool
read_text(struct export_list *list, const struct file *file)
{
	struct export_list undefined = { 0 };
	const char *fault = NULL;
	struct text text;
	char *line = NULL;
	bool has_addresses = false;

	if (!text_open(&text, file))
		return false;
	while (fault == NULL && (line = text_line(&text)) != NULL) {
		char *type = find_type(line);

		has_addresses |= type != NULL && type != line;
		fault = type ? add_nm_line(list, &undefined, type) :
			       add_listed_line(list, line);
	}
	for (size_t i = 0; !has_addresses && i < undefined.count; i++)
		add_name(list, undefined.names[i].name, EXPORT_UNTYPED, false);
	free_exports(&undefined);
	return fault == NULL || text_error(&text, fault, line);
}

static int
by_name(const void *one, const void *other)
{
	const struct export_name *a = one, *b = other;
	int order = strcmp(a->name, b->name);

	if (order != 0)
		return order;
	return a->kind != b->kind ? (int)a->kind - (int)b->kind :
				    a->is_weak - b->is_weak;
}

bool
read_exports(struct export_list *list, const struct file *file)
{
	size_t kept = 1;

	*list = (struct export_list){ 0 };
	if (!(strncmp(file->bytes, ELFMAG, SELFMAG) == 0 ?
		    read_elf(list, file) :
		    read_text(list, file)))
		return false;
	if (list->count == 0) {
		warnx("%s: it names no global symbol; give a list of names, "
		      "or a kernel that is not stripped",
		    file->path);
		return false;
	}
	qsort(list->names, list->count, sizeof(*list->names), by_name);
	for (size_t i = 1; i < list->count; i++) {
		if (strcmp(list->names[i].name, list->names[kept - 1].name) ==
		    0)
			free(list->names[i].name);
		else
			list->names[kept++] = list->names[i];
	}
	list->count = kept;
	return true;
}

void
free_exports(struct export_list *list)
{
	for (size_t i = 0; i < list->count; i++)
		free(list->names[i].name);
	free(list->names);
}
