/* The new file's sections, in their new order and with their new links. */
#include "lib/cli.h"
#include "draft.h"

/* Some CPUs have links of their own, beyond the sections. */
static void
renumber(const struct draft *draft, uint32_t *section)
{
	if (*section < draft->elf.section_count)
		*section = draft->sections.new[*section];
}

bool
write_file(struct draft *draft, struct file *file)
{
	struct elf_section *sections = ecalloc(draft->part_count,
	    sizeof(*sections));
	bool written;

	for (uint32_t i = 1; i < draft->part_count; i++) {
		struct elf_section *section = &sections[i];

		*section = draft->parts[draft->sections.old[i]].section;
		renumber(draft, &section->link);
		if (elf_holds_relocs(section) ||
		    ((section->flags & SHF_INFO_LINK) &&
			section->type != SHT_SYMTAB &&
			section->type != SHT_GROUP))
			renumber(draft, &section->info);
	}
	written = elf_write(&draft->elf, sections, draft->part_count,
	    draft->sections.new[draft->elf.names_section], file);
	free(sections);
	return written;
}
