/*
 * An ELF file: its header, the sections in their order, and the section table.
 */
#include <string.h>

#include "lib/cli.h"
#include "lib/elf.h"

/*
 * This is enough for any reader that uses a section where it lies in the file.
 */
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
place_sections(const struct target *target, struct elf_section *sections,
    uint32_t count)
{
	uint64_t offset = target->writer->header_size;

	for (uint32_t i = 1; i < count; i++) {
		sections[i].offset = offset = align_up(offset,
		    sections[i].align);
		if (sections[i].type != SHT_NOBITS)
			offset += sections[i].size;
	}
	return align_up(offset, target->word_size);
}

bool
elf_write(const struct elf *model, struct elf_section *sections, uint32_t count,
    uint32_t names, struct file *file)
{
	const struct record_writer *writer = model->target->writer;
	uint64_t table = place_sections(model->target, sections, count);
	uint64_t size = table + count * writer->section_size;

	if (size > KLD_MAX_FILE_SIZE) {
		warnx("%s: the result would be past the limit of a file's size",
		    model->file.path);
		return false;
	}
	*file = (struct file){ model->file.path, ecalloc(size + 1, 1), size };
	/* Numbers too large for the header go in the first section's record. */
	sections[0] = (struct elf_section){
		.size = count < SHN_LORESERVE ? 0 : count,
		.link = names < SHN_LORESERVE ? 0 : names,
	};
	memcpy(file->bytes, model->file.bytes, writer->header_size);
	writer->locate_sections(file->bytes, table, sections->size ? 0 : count,
	    sections->link ? SHN_XINDEX : names);
	for (uint32_t i = 0; i < count; i++) {
		if (sections[i].bytes != NULL)
			memcpy(file->bytes + sections[i].offset,
			    sections[i].bytes, sections[i].size);
		writer->put_section(file->bytes + table +
			i * writer->section_size,
		    &sections[i]);
	}
	return true;
}
