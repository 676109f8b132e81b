/* The names by which profiles and order files know a module's sections. */
#include <string.h>

#include "lib/cli.h"
#include "lib/text.h"
#include "module.h"

static struct name *
look_up(struct module *module, const char *text)
{
	return (struct name *)kld_table_find(&module->name_table,
	    kld_hash(text), text);
}

struct name *
find_name(struct module *module, char *start, char *end)
{
	size_t length = (size_t)(end - start);
	const char after = *end;
	struct name *name;

	if (length > KLD_MAX_NAME_LENGTH || !module->has_length[length])
		return NULL;
	*end = '\0';
	name = look_up(module, start);
	*end = after;
	return name;
}

static struct name *
add_name(struct module *module, const char *text, struct section *section)
{
	struct name *name = &module->names[module->name_count++], *first;
	size_t length = strnlen(text, KLD_MAX_NAME_LENGTH);

	module->has_length[length] |= length != 0;
	module->has_semicolon |= strchr(text, ';') != NULL;
	name->node.name = text;
	name->node.key = kld_hash(text);
	name->section = section;
	first = (struct name *)kld_table_add(&module->name_table, &name->node);
	if (first == NULL || section == NULL || section == first->section)
		return name;
	first->shared |= first->section != NULL;
	if (if_function(first->section) == NULL) {
		first->section = section;
	} else if (section->kind == CODE) {
		name->twin = first->twin;
		first->twin = name;
	}
	return name;
}

/* The length of a no-break space or a byte-order mark, or else 0. */
static size_t
unseen_at(const char *text)
{
	if (text[0] == '\xc2' && text[1] == '\xa0')
		return 2;
	return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static bool
is_control(char c)
{
	return (unsigned char)c < ' ' || c == '\x7f';
}

/* Whether a line of an order file can hold a name as it is. */
static bool
is_plain(const char *text)
{
	const char *p = text;

	if (strchr(" #", *text) != NULL || strcmp(text, "*") == 0)
		return false;
	for (; *p != '\0'; p++) {
		if (is_control(*p) || unseen_at(p) != 0 ||
		    (*p == ' ' && strchr("#", p[1]) != NULL))
			return false;
	}
	return (size_t)(p - text) <= KLD_MAX_NAME_LENGTH;
}

static char *
copy_of(const char *text)
{
	return memcpy(ecalloc(strlen(text) + 1, 1), text, strlen(text));
}

/*
 * White space begins and ends with bytes that ASCII does not print. No line of
 * a profile can hold a name that has a line ending.
 */
static bool
may_need_trimming(const char *text)
{
	return *text != '\0' &&
	    ((signed char)*text <= ' ' ||
		(signed char)text[strlen(text) - 1] <= ' ') &&
	    strpbrk(text, "\r\n") == NULL;
}

/* The blanks around a name cannot be told from those between fields. */
static void
add_trimmed_name(struct module *module, const struct name *name)
{
	char *copy = copy_of(name->node.name), *trimmed = text_trim(copy);

	if (look_up(module, trimmed) == NULL)
		add_name(module, trimmed, name->section)->trimmed = copy;
	else
		free(copy);
}

void
index_names(struct module *module)
{
	const struct elf *elf = module->elf;
	size_t most = (size_t)elf->section_count + elf->symbol_count;
	struct kld_table *table = &module->name_table;

	while (table->mask < most)
		table->mask = 2 * table->mask + 1;
	table->buckets = ecalloc(table->mask + 1, sizeof(struct kld_node *));
	module->names = ecalloc(2 * most, sizeof(*module->names));

	for (size_t i = 0; i < module->graph.section_count; i++)
		add_name(module, module->graph.sections[i].name,
		    &module->graph.sections[i]);
	for (uint32_t i = 1; i < elf->symbol_count; i++) {
		const struct elf_symbol *symbol = &elf->symbols[i];

		if (ELF_ST_TYPE(symbol->info) != STT_SECTION)
			add_name(module, symbol->name,
			    module->section_at[symbol->section]);
	}
	for (size_t i = module->name_count; i-- > 0;) {
		if (may_need_trimming(module->names[i].node.name))
			add_trimmed_name(module, &module->names[i]);
	}
}

/* A glob for a name that is not plain. What cannot be seen becomes a ?. */
static char *
glob_for(const char *name)
{
	char *glob = ecalloc(strlen(name) + 1, strlen("[c]")), *end = glob;

	for (size_t unseen = 0; *name != '\0'; name++) {
		unseen = unseen > 1 ? unseen - 1 : unseen_at(name);
		if (unseen != 0 || is_control(*name))
			*end++ = '?';
		else if (strchr(" #*?[", *name) != NULL)
			end += sprintf(end, "[%c]", *name);
		else
			*end++ = *name;
	}
	return glob;
}

static bool
wants_line(const struct section *section)
{
	return section != NULL && section->heat != 0 && section->line == NULL;
}

static void
offer_name(struct module *module, struct section *section, const char *name)
{
	if (wants_line(section) && is_plain(name) &&
	    !look_up(module, name)->shared)
		section->line = copy_of(name);
}

static void
offer_glob(struct module *module, struct section *section)
{
	char *glob;

	if (!wants_line(section) || look_up(module, section->name)->shared)
		return;
	glob = glob_for(section->name);
	if (is_plain(glob) && look_up(module, glob) == NULL)
		section->line = glob;
	else
		free(glob);
}

/* The best line is a section's only symbol, then its name, then any symbol. */
void
choose_lines(struct module *module)
{
	const struct elf *elf = module->elf;
	const struct graph *graph = &module->graph;

	for (size_t i = 0; i < graph->section_count; i++) {
		struct section *section = &graph->sections[i];

		if (section->entry_count <= 1)
			offer_name(module, section, section->symbol);
		offer_name(module, section, section->name);
		offer_name(module, section, section->symbol);
	}
	for (uint32_t i = 1; i < elf->symbol_count; i++) {
		const struct elf_symbol *symbol = &elf->symbols[i];

		if (ELF_ST_TYPE(symbol->info) != STT_SECTION)
			offer_name(module, module->section_at[symbol->section],
			    symbol->name);
	}
	for (size_t i = 0; i < graph->section_count; i++)
		offer_glob(module, &graph->sections[i]);
}
