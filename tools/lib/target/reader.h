/* The part of lib/elf.h that depends on the target. Only unit.c has it. */
#include "../../../sys/kobj/apply.h"
#include "../../../sys/kobj/decode.h"
#include "lib/cli.h"
#include "lib/elf.h"
#include "lib/host_port.h"

static struct elf_section
widen_section(const struct elf *elf, const struct kld_section *checked,
    const struct kld_section_record *record)
{
	bool in_file = checked->type != SHT_NOBITS && checked->size != 0;
	const unsigned char *file = (const unsigned char *)elf->file.bytes;

	return (struct elf_section){
		.name = checked->name,
		.bytes = in_file ? file + checked->file_offset : NULL,
		.flags = KLD_GET(record->flags),
		.address = KLD_GET(record->addr),
		.offset = checked->file_offset,
		.size = checked->size,
		.align = KLD_GET(record->addralign),
		.entry_size = KLD_GET(record->entsize),
		.name_offset = KLD_GET32(record->name),
		.type = checked->type,
		.link = checked->link,
		.info = checked->info,
	};
}

static bool
read_section_table(struct elf *elf)
{
	const struct kld_header_record *header = (const void *)elf->file.bytes;
	struct kld_request request = { .name = elf->file.path,
		.source = { .memory = header, .size = elf->file.size },
		.flags = KLD_ANY_TYPE };
	const struct kld_section_record *records;
	struct kld_object *object;

	elf->object = object = kld_create(&reading_port, &request);
	if (object == NULL || kld_read_headers(object) != 0)
		return false;
	elf->type = KLD_GET32(header->type);
	elf->flags = object->elf_flags;
	elf->section_table = KLD_GET(header->shoff);
	elf->has_segments = KLD_GET(header->phnum) != 0;
	elf->code_reversed = cpu_file_has_code_reversed(elf->flags);
	elf->names_section = object->names_section;
	elf->symbol_table = object->symbol_table;
	elf->section_count = object->section_count;
	elf->sections = ecalloc(elf->section_count, sizeof(*elf->sections));
	records = (const void *)(elf->file.bytes + elf->section_table);
	for (uint32_t i = 0; i < elf->section_count; i++)
		elf->sections[i] = widen_section(elf, &object->sections[i],
		    &records[i]);
	return true;
}

static bool
widen_symbol(struct elf *elf, uint32_t index,
    const struct kld_symbol_record *record)
{
	const struct kld_strings *names = &elf->object->symbol_names;
	struct elf_symbol *symbol = &elf->symbols[index];
	uint32_t section = KLD_GET32(record->shndx);

	symbol->name_offset = KLD_GET32(record->name);
	symbol->value = KLD_GET(record->value);
	symbol->size = KLD_GET(record->size);
	symbol->info = record->info;
	symbol->other = record->other;
	if (section == SHN_XINDEX) {
		if (kld_long_index(elf->object, index, &symbol->section) != 0)
			return false;
	} else if (section >= SHN_LORESERVE) {
		symbol->special = (uint16_t)section;
	} else {
		symbol->section = section;
	}
	if (symbol->name_offset >= names->size ||
	    symbol->section >= elf->section_count ||
	    (section == SHN_XINDEX && symbol->section == 0))
		return kld_fail(elf->object, false,
		    "symbol %u has a name or a section that does not exist",
		    index);
	symbol->name = names->text + symbol->name_offset;
	return true;
}

static bool
read_symbol_table(struct elf *elf)
{
	const struct kld_symbol_record *records =
	    (const void *)elf->sections[elf->symbol_table].bytes;

	if (kld_open_symbols(elf->object) != 0)
		return false;
	elf->symbol_count = elf->object->symbol_count;
	elf->symbols = ecalloc(elf->symbol_count, sizeof(*elf->symbols));
	elf->symbols[0].name = "";
	for (uint32_t i = 1; i < elf->symbol_count; i++) {
		if (!widen_symbol(elf, i, &records[i]))
			return false;
	}
	return true;
}

static bool
widen_reloc(const struct elf *elf, const struct elf_section *target,
    const struct kld_decoder *decoder, struct elf_reloc *wide)
{
	const struct kld_reloc *reloc = &decoder->reloc;
	const struct kld_howto *howto = kld_howto(reloc->type);
	kld_word_t addend = reloc->addend;

	if (reloc->symbol >= elf->symbol_count)
		return false;
	if (howto != NULL && howto->size != 0 &&
	    !(target->flags & SHF_COMPRESSED)) {
		if (target->bytes == NULL || reloc->offset > target->size ||
		    howto->size > target->size - reloc->offset)
			return false;
		addend = kld_addend(howto, target->bytes + reloc->offset,
		    addend, decoder->addends);
	}
	*wide = (struct elf_reloc){ reloc->offset, (kld_signed_t)addend,
		reloc->symbol, reloc->type, decoder->addends == KLD_IN_FIELD };
	return true;
}

static bool
read_reloc_table(const struct elf *elf, uint32_t index,
    struct elf_reloc **relocs, size_t *count)
{
	const struct elf_section *table = &elf->sections[index];
	struct kld_decoder decoder = { 0 };
	size_t room = 0;

	if (table->info == 0 || table->info >= elf->section_count ||
	    table->link != elf->symbol_table)
		return kld_fail(elf->object, false,
		    "%s does not name a section and the symbol table",
		    table->name);
	if (table->size == 0)
		return true;
	kld_feed(&decoder, table->type, table->bytes, table->size, true);
	while (kld_decode(&decoder, table->type)) {
		if (*count == room)
			*relocs = ereallocarray(*relocs, room = 2 * room + 1,
			    sizeof(**relocs));
		if (!widen_reloc(elf, &elf->sections[table->info], &decoder,
			&(*relocs)[(*count)++]))
			return kld_fail(elf->object, false,
			    "%s: the entry for offset 0x%lx is outside its section, "
			    "or names no symbol",
			    table->name, (unsigned long)decoder.reloc.offset);
	}
	return kld_table_is_whole(&decoder) ||
	    kld_fail(elf->object, false, "%s is cut short or malformed",
		table->name);
}

static uint32_t *
copy_sequence(const struct kld_object *object, unsigned char *segments)
{
	uint32_t *sequence = ecalloc(object->loaded_count + 1,
	    sizeof(*sequence));

	for (uint32_t i = 0, count = 0; i < object->loaded_count; i++) {
		uint32_t index = object->sequence[i].index;

		if (index < object->section_count) {
			sequence[count++] = index;
			segments[index] = object->sections[index].segment;
		}
	}
	return sequence;
}

/* The phases of a load that need no kernel and no address. */
static uint32_t *
arrange(const struct elf *elf, const struct kld_order_text *order,
    unsigned char *segments)
{
	struct kld_request request = { .name = elf->file.path,
		.source = { .memory = elf->file.bytes, .size = elf->file.size },
		.order = kld_order_by_text,
		.order_arg = order };
	struct kld_object *object = kld_create(&reading_port, &request);
	uint32_t *sequence = NULL;

	if (object == NULL)
		return NULL;
	if (kld_read_headers(object) == 0 && kld_choose_sections(object) == 0 &&
	    kld_read_symbols(object) == 0 && kld_arrange(object, &request) == 0)
		sequence = copy_sequence(object, segments);
	kld_unload(object);
	return sequence;
}
