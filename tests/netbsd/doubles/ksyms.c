/* ksyms(9). Like the real one, it keeps what it is given and rewrites it. */
#include <atf-c.h>
#include <errno.h>
#include <string.h>

#include "doubles.h"

#define MAX_MODULES 4
/* The real one makes each st_name an offset into all the tables together. */
#define NAME_BIAS   1000

struct table {
	const char *module, *names;
	Elf_Sym *symbols;
	size_t count;
};

extern char etext[];

static struct table tables[MAX_MODULES];

int
kernel_twice(int number)
{
	return 2 * number;
}

static Elf_Sym *
find_symbol(const struct table *table, const char *name)
{
	for (size_t i = 0; table != NULL && i < table->count; i++) {
		Elf_Sym *symbol = &table->symbols[i];

		if (!strcmp(&table->names[symbol->st_name - NAME_BIAS], name))
			return symbol;
	}
	return NULL;
}

static Elf_Sym *
find_in_kernel(const char *name)
{
	static Elf_Sym found;

	if (strcmp(name, "kernel_twice") == 0)
		found = (Elf_Sym){ .st_value = (vaddr_t)kernel_twice,
			.st_info = STT_FUNC };
	else if (strcmp(name, "kernel_text") == 0)
		found = (Elf_Sym){ .st_value = (vaddr_t)kernel_twice };
	else if (strcmp(name, "_end") == 0 ||
	    strcmp(name, "__start_link_set_probes") == 0 ||
	    strcmp(name, "__start_link_set_modules") == 0)
		found = (Elf_Sym){ .st_value = (vaddr_t)etext };
	else
		return NULL;
	return &found;
}

/* Any global symbol is found, even one that a module left undefined. */
static Elf_Sym *
find_in_modules(const char *name)
{
	for (struct table *t = tables; t < tables + MAX_MODULES; t++) {
		Elf_Sym *symbol = t->module ? find_symbol(t, name) : NULL;

		if (symbol && ELF_ST_BIND(symbol->st_info) == STB_GLOBAL)
			return symbol;
	}
	return NULL;
}

int
ksyms_getval_unlocked(const char *module, const char *name, Elf_Sym **symbol,
    unsigned long *value, int type)
{
	ATF_REQUIRE(module == NULL || strcmp(module, "netbsd") == 0);
	ATF_REQUIRE_EQ(KSYMS_EXTERN, type);
	*symbol = find_in_kernel(name);
	if (*symbol == NULL && module == NULL)
		*symbol = find_in_modules(name);
	if (*symbol == NULL)
		return ENOENT;
	*value = (*symbol)->st_value;
	return 0;
}

/* The table of a module or, for NULL, an unused one. */
static struct table *
find_table(const char *module)
{
	for (struct table *t = tables; t < tables + MAX_MODULES; t++)
		if (t->module == NULL ?
			module == NULL :
			module != NULL && strcmp(t->module, module) == 0)
			return t;
	return NULL;
}

void
ksyms_modload(const char *module, void *symbols, vsize_t symbols_size,
    char *names, vsize_t names_size)
{
	struct table *table = find_table(NULL);

	ATF_REQUIRE(table != NULL && find_table(module) == NULL);
	ATF_REQUIRE(symbols_size > 0 && names[names_size - 1] == '\0');
	*table = (struct table){ module, names, symbols,
		symbols_size / sizeof(Elf_Sym) };
	for (size_t i = 0; i < table->count; i++) {
		ATF_REQUIRE(table->symbols[i].st_name < names_size);
		table->symbols[i].st_name += NAME_BIAS;
	}
	outstanding++;
}

void
ksyms_modunload(const char *module)
{
	struct table *table = find_table(module);

	ATF_REQUIRE_MSG(table != NULL, "%s is not registered", module);
	ATF_REQUIRE_MSG(table->names[0] == '\0' &&
		table->symbols[0].st_name == NAME_BIAS,
	    "its tables were freed too soon");
	table->module = NULL;
	outstanding--;
}

const Elf_Sym *
module_symbol(const char *module, const char *name)
{
	return find_symbol(find_table(module), name);
}
