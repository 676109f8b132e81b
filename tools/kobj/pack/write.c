/* The file: its header, the sections in their order, and the section table. */
#include <string.h>

#include "lib/cli.h"
#include "draft.h"

/* Enough for any reader that uses a section where it lies in the file. */
#define MAX_FILE_ALIGN 16U

static uint64_t
align_up(uint64_t offset, uint64_t align)
{
	if (align > MAX_FILE_ALIGN)
		align = MAX_FILE_ALIGN;
	return align == 0 ? offset : offset + (align - offset % align) % align;
}

/* Give each section its offset, and return that of the section table. */
static uint64_t
place_sections(const struct draft *draft)
{
	uint64_t offset = draft->elf.target->writer->header_size;

	for (uint32_t i = 1; i < draft->part_count; i++) {
		struct elf_section *section =
		    &draft->parts[draft->sections.old[i]].section;

		section->offset = offset = align_up(offset, section->align);
		if (section->type != SHT_NOBITS)
			offset += section->size;
	}
	return align_up(offset, draft->elf.target->word_size);
}

/* Some CPUs have links of their own, beyond the sections. */
static void
renumber(const struct draft *draft, uint32_t *section)
{
	if (*section < draft->elf.section_count)
		*section = draft->sections.new[*section];
}

static void
put_section(const struct draft *draft, struct elf_section section, char *file,
    char *record)
{
	renumber(draft, &section.link);
	if (elf_holds_relocs(&section) ||
	    ((section.flags & SHF_INFO_LINK) && section.type != SHT_SYMTAB &&
		section.type != SHT_GROUP))
		renumber(draft, &section.info);
	if (section.bytes != NULL)
		memcpy(file + section.offset, section.bytes, section.size);
	draft->elf.target->writer->put_section(record, &section);
}

/* Numbers too large for the header go in the first section's record. */
static void
put_header(const struct draft *draft, char *file, uint64_t table)
{
	const struct record_writer *writer = draft->elf.target->writer;
	uint32_t count = draft->part_count;
	uint32_t names = draft->sections.new[draft->elf.names_section];
	struct elf_section first = { .size = count < SHN_LORESERVE ? 0 : count,
		.link = names < SHN_LORESERVE ? 0 : names };

	memcpy(file, draft->elf.file.bytes, writer->header_size);
	writer->locate_sections(file, table, first.size ? 0 : count,
	    first.link ? SHN_XINDEX : names);
	writer->put_section(file + table, &first);
}

bool
write_file(struct draft *draft, struct file *file)
{
	size_t each = draft->elf.target->writer->section_size;
	uint64_t table = place_sections(draft);
	uint64_t size = table + draft->part_count * each;

	if (size > KLD_MAX_FILE_SIZE)
		return refuse_size(draft);
	*file = (struct file){ draft->elf.file.path, ecalloc(size + 1, 1),
		size };
	put_header(draft, file->bytes, table);
	for (uint32_t i = 1; i < draft->part_count; i++)
		put_section(draft, draft->parts[draft->sections.old[i]].section,
		    file->bytes, file->bytes + table + i * each);
	return true;
}
