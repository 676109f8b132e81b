#include <string.h>

#include "lib/cli.h"
#include "lib/elf.h"
#include "lib/origin.h"

static bool
parse_section(const char *text, struct origin_section *section)
{
	char *rest;

	section->row = strtoul(text, &rest, 16);
	if (*rest != '+')
		return false;
	section->offset = strtoul(rest + 1, &rest, 16);
	section->name = rest + 1;
	return *rest == ' ';
}

static bool
parse_origin(const char *text, size_t size, struct origin *origin)
{
	const char *end = text + size;
	size_t strings = 0;

	if (size == 0 || end[-1] != '\0')
		return false;
	for (const char *next = text; next != end; next += strlen(next) + 1)
		strings++;
	origin->path = text;
	origin->sections = ecalloc(strings, sizeof(*origin->sections));
	while ((text += strlen(text) + 1) != end) {
		if (!parse_section(text, &origin->sections[origin->count++]))
			return false;
	}
	return true;
}

static bool
find_origin(const struct elf *elf, struct origin *origin)
{
	for (uint32_t i = 1; i < elf->section_count; i++) {
		const struct elf_section *section = &elf->sections[i];

		if (section->bytes != NULL &&
		    strcmp(section->name, ORIGIN_SECTION) == 0)
			return parse_origin((const char *)section->bytes,
			    section->size, origin);
	}
	return false;
}

bool
read_origin(const struct file *module, struct origin *origin)
{
	struct elf elf;
	bool sound = elf_open(&elf, module);

	*origin = (struct origin){ 0 };
	if (sound && elf.is_prelinked && !(sound = find_origin(&elf, origin)))
		warnx("%s: its section " ORIGIN_SECTION
		      " is missing or damaged; "
		      "prelink the original again",
		    module->path);
	elf_close(&elf);
	return sound;
}

bool
check_original(const struct origin *origin, const struct file *file)
{
	struct elf elf;
	bool same = elf_open(&elf, file) && !elf.is_prelinked;
	size_t found = 0;

	for (uint32_t i = 1; same && i < elf.section_count; i++) {
		const struct elf_section *section = &elf.sections[i];

		if (section->type != SHT_NULL && (section->flags & SHF_ALLOC))
			same = found < origin->count &&
			    strcmp(section->name,
				origin->sections[found++].name) == 0;
	}
	elf_close(&elf);
	if (same && found == origin->count)
		return true;
	warnx("%s: this is not the file that the module was prelinked from; "
	      "name that one with --original",
	    file->path);
	return false;
}
