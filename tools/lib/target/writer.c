/* ELF's records, written for the target. */
#include "unit.h"

#define PUT(field, value) kld_put(field, sizeof(field), (kld_word_t)(value))

static void
locate_sections(void *bytes, uint64_t offset, uint32_t count, uint32_t names)
{
	struct kld_header_record *record = bytes;

	PUT(record->shoff, offset);
	PUT(record->shnum, count);
	PUT(record->shstrndx, names);
}

static void
put_section_record(void *bytes, const struct elf_section *section)
{
	struct kld_section_record *record = bytes;

	PUT(record->name, section->name_offset);
	PUT(record->type, section->type);
	PUT(record->flags, section->flags);
	PUT(record->addr, section->address);
	PUT(record->offset, section->offset);
	PUT(record->size, section->size);
	PUT(record->link, section->link);
	PUT(record->info, section->info);
	PUT(record->addralign, section->align);
	PUT(record->entsize, section->entry_size);
}

static void
put_symbol_record(void *bytes, const struct elf_symbol *symbol,
    uint32_t section)
{
	struct kld_symbol_record *record = bytes;

	PUT(record->name, symbol->name_offset);
	PUT(record->value, symbol->value);
	PUT(record->size, symbol->size);
	PUT(record->shndx, section);
	record->info = symbol->info;
	record->other = symbol->other;
}

static void
put_reloc_record(void *bytes, const struct elf_reloc *reloc, bool with_addend)
{
	struct kld_rela_record *record = bytes;

	PUT(record->offset, reloc->offset);
	if (CPU_SPLITS_INFO)
		cpu_join_info(record->info,
		    (&(struct kld_reloc){ .symbol = reloc->symbol,
			.type = reloc->type }));
	else
		PUT(record->info,
		    (kld_word_t)reloc->symbol << KLD_TYPE_BITS | reloc->type);
	if (with_addend)
		PUT(record->addend, reloc->addend);
}

static const struct record_writer record_writer KLD_UNUSED = {
	.header_size = sizeof(struct kld_header_record),
	.section_size = sizeof(struct kld_section_record),
	.symbol_size = sizeof(struct kld_symbol_record),
	.rel_size = offsetof(struct kld_rela_record, addend),
	.rela_size = sizeof(struct kld_rela_record),
	.last_type = UINT32_MAX >> (32 - KLD_TYPE_BITS),
	.locate_sections = locate_sections,
	.put_section = put_section_record,
	.put_symbol = put_symbol_record,
	.put_reloc = put_reloc_record,
	.put_crel = put_crel,
	.put_uleb = put_uleb,
};
