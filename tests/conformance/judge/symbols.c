/* The address of every symbol, found without the loader's help. */
#include <inttypes.h>
#include <string.h>

#include "lib/cli.h"
#include "model.h"

#define IMPORT_STRIDE 16 /* the widest access that a relocation checks */

#define HANDLE_SYMBOL "__dso_handle"

/* For __start_X or __stop_X, the object's own section X; otherwise 0. */
static unsigned
bounded_section(const struct object *o, const char *name)
{
	if (strncmp(name, "__start_", strlen("__start_")) != 0 &&
	    strncmp(name, "__stop_", strlen("__stop_")) != 0)
		return 0;
	name = strchr(name + strlen("__"), '_') + 1;
	for (unsigned i = 1; i < o->sections; i++)
		if (is_allocated(o, i) && strcmp(section_name(o, i), name) == 0)
			return i;
	return 0;
}

static uint64_t
look_up(const struct trial *t, const char *wanted)
{
	FILE *kernel = fopen(t->settings.kernel, "r");
	char address[17], name[256];

	if (kernel == NULL)
		err(1, "%s", t->settings.kernel);
	do {
		if (fscanf(kernel, "%16s %*c %255s", address, name) != 2)
			errx(1, "%s lacks %s", t->settings.kernel, wanted);
	} while (strcmp(name, wanted) != 0);
	fclose(kernel);
	return strtoull(address, NULL, 16);
}

static uint64_t
make_up(const struct trial *t, const struct symbol *s, uint64_t ordinal)
{
	uint64_t address = t->base - ordinal * IMPORT_STRIDE;

	if (!s->called)
		return address;
	if (t->settings.far)
		address -= t->model->far;
	return address + (s->called_from_thumb != t->settings.interwork);
}

static void
note_calls(struct trial *t)
{
	for (size_t i = 0; i < t->relocation_count; i++) {
		const struct relocation *r = &t->relocations[i];
		struct symbol *s = &t->symbols[r->symbol];

		s->called |= is_branch(t, r);
		s->called_from_thumb |= is_thumb_branch(t, r);
	}
}

/* Write the kernel's symbols: all that the object wants but the weak. */
void
choose_imports(struct trial *t)
{
	const struct object *o = &t->object;
	FILE *kernel = fopen(KERNEL_FILE, "w");
	uint64_t imports = 0;

	if (kernel == NULL)
		err(1, KERNEL_FILE);
	t->base = t->settings.base ? t->settings.base : t->model->base;
	t->symbols = ecalloc(o->symbols, sizeof(*t->symbols));
	note_calls(t);
	fputs("00001000 T never_empty\n", kernel);
	for (unsigned i = 1; i < o->symbols; i++) {
		const char *name = symbol_name(o, i);
		struct symbol *s = &t->symbols[i];

		if (SYMBOL(o, i, st_shndx) != SHN_UNDEF ||
		    (symbol_type(o, i) == STT_SPARC_REGISTER &&
			o->machine != EM_PARISC) ||
		    strcmp(name, GOT_SYMBOL) == 0 || bounded_section(o, name) ||
		    strcmp(name, HANDLE_SYMBOL) == 0 ||
		    (t->model->names_gp != NULL && t->model->names_gp(name)))
			continue;
		/* A library's member hides what the other members define. */
		SET(o, Sym, symbol_entry(o, i), st_other,
		    SYMBOL(o, i, st_other) & ~(uint64_t)STV_PROTECTED);
		s->absent = ELF32_ST_BIND(SYMBOL(o, i, st_info)) == STB_WEAK;
		if (s->absent)
			continue;
		s->imported = true;
		s->function = s->called;
		s->address = t->settings.kernel ? look_up(t, name) :
						  make_up(t, s, ++imports);
		fprintf(kernel, "%08" PRIx64 " %c %s\n", s->address,
		    s->function ? 'T' : 'D', name);
	}
	if (fclose(kernel) != 0)
		err(1, KERNEL_FILE);
}

/* The first section of the file that loads, and is not empty. */
static unsigned
first_contents(const struct object *o)
{
	for (unsigned i = 1; i < o->sections; i++) {
		if (is_allocated(o, i) && SECTION(o, i, sh_size) != 0)
			return i;
	}
	return 0;
}

void
place_symbols(struct trial *t)
{
	const struct object *o = &t->object;

	for (unsigned i = 1; i < o->symbols; i++) {
		unsigned section = (unsigned)SYMBOL(o, i, st_shndx);
		const char *name = symbol_name(o, i);
		struct symbol *s = &t->symbols[i];

		if (section != SHN_UNDEF) {
			s->function = symbol_type(o, i) == STT_FUNC;
			s->address = linked_offset(t, section,
			    SYMBOL(o, i, st_value));
			if (section < o->sections)
				s->address += t->section_addresses[section];
		} else if ((section = bounded_section(o, name)) != 0) {
			s->imported = true;
			s->address = t->section_addresses[section];
			if (strncmp(name, "__stop_", strlen("__stop_")) == 0)
				s->address += SECTION(o, section, sh_size);
		} else if (strcmp(name, HANDLE_SYMBOL) == 0) {
			s->imported = true;
			s->address = t->section_addresses[first_contents(o)];
		}
	}
}
