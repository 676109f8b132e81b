/* The beginning and the end of a draft, and what its phases share. */
#include <string.h>

#include "lib/cli.h"
#include "lib/host_port.h"
#include "draft.h"

struct numbering
new_numbering(size_t room)
{
	return (struct numbering){ ecalloc(room, sizeof(uint32_t)),
		ecalloc(room, sizeof(uint32_t)), 1 };
}

void
free_numbering(const struct numbering *numbering)
{
	free(numbering->old);
	free(numbering->new);
}

void
append_once(struct numbering *numbering, uint32_t old)
{
	if (old == 0 || numbering->new[old] != 0)
		return;
	numbering->new[old] = numbering->count;
	numbering->old[numbering->count++] = old;
}

/* Whatever the result, draft_close() follows. */
bool
draft_open(struct draft *draft, const struct file *file,
    const struct pack_options *options)
{
	const struct elf *elf = &draft->elf;

	*draft = (struct draft){ .options = options };
	if (!elf_open_module(&draft->elf, file))
		return false;
	draft->part_count = elf->section_count;
	draft->parts = ecalloc(elf->section_count + 1, sizeof(*draft->parts));
	draft->sections = new_numbering(elf->section_count + 1);
	draft->symbols = new_numbering(elf->symbol_count);
	for (uint32_t i = 1; i < elf->section_count; i++) {
		struct part *part = &draft->parts[i];

		if (elf->sections[i].type == SHT_NULL)
			continue;
		part->section = elf->sections[i];
		if (part->section.type == SHT_SYMTAB_SHNDX)
			draft->long_indices = i;
		if (elf_holds_relocs(&part->section) &&
		    !elf_read_relocs(elf, i, &part->relocs, &part->reloc_count))
			return false;
	}
	return true;
}

void
draft_close(struct draft *draft)
{
	for (uint32_t i = 0; i < draft->part_count; i++) {
		free(draft->parts[i].own_bytes);
		free(draft->parts[i].relocs);
		free(draft->parts[i].claims);
	}
	free(draft->parts);
	free_numbering(&draft->sections);
	free_numbering(&draft->symbols);
	elf_close(&draft->elf);
}

bool
refuse(const struct draft *draft, const char *name, const char *fault)
{
	kld_print(&reading_port, "%s: %s %s\n", draft->elf.file.path, name,
	    fault);
	return false;
}

bool
refuse_size(const struct draft *draft)
{
	return refuse(draft, "the result",
	    "would be past the limit of a file's size");
}

unsigned char *
replace_bytes(struct part *part, size_t size)
{
	free(part->own_bytes);
	part->section.bytes = part->own_bytes = ecalloc(size, 1);
	part->section.size = size;
	return part->own_bytes;
}

unsigned char *
edit_bytes(struct part *part)
{
	const unsigned char *old = part->section.bytes;
	size_t size = part->section.size;

	if (part->own_bytes == NULL)
		memcpy(replace_bytes(part, size), old, size);
	return part->own_bytes;
}

bool
is_loaded_table(const struct draft *draft, const struct part *part)
{
	return elf_holds_relocs(&part->section) &&
	    (draft->parts[part->section.info].section.flags & SHF_ALLOC);
}
