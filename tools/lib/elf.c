#include "lib/cli.h"
#include "lib/elf.h"

bool
elf_open(struct elf *elf, const struct file *file)
{
	*elf = (struct elf){ .file = *file,
		.target = target_of(file->path, file->bytes, file->size) };
	return elf->target != NULL && elf->target->read_sections(elf);
}

bool
elf_open_module(struct elf *elf, const struct file *file)
{
	if (!elf_open(elf, file))
		return false;
	if (!elf->is_prelinked)
		return elf->target->read_symbols(elf, true);
	warnx("%s: it is prelinked; name the module that it was made from",
	    file->path);
	return false;
}

void
elf_close(struct elf *elf)
{
	if (elf->reading != NULL)
		elf->target->close(elf);
	free(elf->sections);
	free(elf->symbols);
}

bool
elf_read_symbols(struct elf *elf)
{
	return elf->target->read_symbols(elf, false);
}

size_t
elf_global_count(const struct elf *elf)
{
	const struct elf_section *table = &elf->sections[elf->symbol_table];
	size_t count = table->size ? table->size / table->entry_size : 0;

	return count > table->info ? count - table->info : 0;
}

bool
elf_is_offered(const struct elf_symbol *symbol)
{
	unsigned type = ELF_ST_TYPE(symbol->info);

	return ELF_ST_BIND(symbol->info) != STB_LOCAL && type != STT_TLS &&
	    type != STT_GNU_IFUNC &&
	    (symbol->section != 0 || symbol->special != SHN_UNDEF);
}

bool
elf_holds_relocs(const struct elf_section *section)
{
	return ELF_IS_RELOC_TABLE(section->type);
}

bool
elf_read_relocs(const struct elf *elf, uint32_t table,
    struct elf_reloc **relocs, size_t *count)
{
	*relocs = NULL;
	*count = 0;
	if (elf->target->read_relocs(elf, table, relocs, count))
		return true;
	free(*relocs);
	*relocs = NULL;
	return false;
}

uint32_t *
elf_arrange(const struct elf *elf, const struct kld_order_text *order,
    unsigned char *segments)
{
	return elf->target->arrange(elf, order, segments);
}

uint64_t
elf_number(const struct elf *elf, const unsigned char *bytes, size_t size)
{
	uint64_t number = 0;

	for (size_t i = 0; i < size; i++)
		number = number << 8 |
		    bytes[elf->target->big_endian ? i : size - 1 - i];
	return number;
}

void
elf_put_number(const struct elf *elf, unsigned char *bytes, size_t size,
    uint64_t number)
{
	for (size_t i = 0; i < size; i++, number >>= 8)
		bytes[elf->target->big_endian ? size - 1 - i : i] =
		    (unsigned char)number;
}
