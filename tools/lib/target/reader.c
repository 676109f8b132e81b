/* The loader's input stage, with its results widened for lib/elf.h. */
#include "unit.h"

/* The linker is never run. It gives the check of an entry names to report. */
struct reading {
	struct kld_load load;
	struct kld_chunk *chunks;
};

static struct elf_section
widen_section(const struct elf *elf, uint32_t index,
    const struct kld_section_record *record)
{
	const struct kld_input *input = &elf->reading->load.input;
	const struct kld_section *checked = &input->sections[index];
	bool in_file = checked->type != SHT_NOBITS && checked->size != 0;
	const unsigned char *file = (const unsigned char *)elf->file.bytes;

	return (struct elf_section){
		.name = kld_section_name(input, index),
		.bytes = in_file ? file + checked->offset : NULL,
		.flags = KLD_GET(record->flags),
		.address = KLD_GET(record->addr),
		.offset = checked->offset,
		.size = checked->type == SHT_NOBITS ? KLD_GET(record->size) :
						      checked->size,
		.align = KLD_GET(record->addralign),
		.entry_size = KLD_GET(record->entsize),
		.name_offset = KLD_GET32(record->name),
		.type = checked->type,
		.link = checked->link,
		.info = checked->info,
	};
}

static void
describe_file(struct elf *elf, const struct kld_input *input)
{
	const struct kld_header_record *header = (const void *)elf->file.bytes;
	const struct kld_section_record *records;

	elf->type = input->type;
	elf->flags = input->abi.flags;
	elf->section_table = KLD_GET(header->shoff);
	elf->has_segments = KLD_GET(header->phnum) != 0;
	elf->code_reversed = cpu_file_has_code_reversed(elf->flags);
	elf->features = cpu_features_of(&input->abi);
	elf->has_attributes = input->attributes != 0 ||
	    CPU_ATTRIBUTES_TYPE == 0;
	elf->is_prelinked = kld_is_prelinked(input);
	elf->names_section = input->names_section;
	elf->symbol_table = input->symbol_table;
	elf->section_count = input->section_count;
	elf->sections = ecalloc(elf->section_count, sizeof(*elf->sections));
	records = (const void *)(elf->file.bytes + elf->section_table);
	for (uint32_t i = 0; i < elf->section_count; i++)
		elf->sections[i] = widen_section(elf, i, &records[i]);
}

KLD_STAGE bool
read_section_table(struct elf *elf)
{
	const struct kld_request request = { .name = elf->file.path,
		.source = { .memory = elf->file.bytes,
		    .size = elf->file.size } };
	struct reading *reading = ecalloc(1, sizeof(*reading));

	if (!kld_begin_load(&reading->load, &reading_port, &request)) {
		free(reading);
		return false;
	}
	elf->reading = reading;
	if (!kld_read_sections(&reading->load.input) ||
	    !kld_read_abi(&reading->load.input))
		return false;
	describe_file(elf, &reading->load.input);
	return true;
}

KLD_STAGE void
close_reading(struct elf *elf)
{
	kld_end_load(&elf->reading->load, false);
	free(elf->reading->chunks);
	free(elf->reading);
}

/* The loader has put a COMMON symbol in a section, and has its own values. */
static struct elf_symbol
widen_symbol(const struct kld_input *input, uint32_t index,
    const struct kld_symbol_record *record)
{
	const struct kld_symbol *checked = &input->symbols.all[index];
	uint32_t special = KLD_GET32(record->shndx);
	bool in_section = checked->section != 0 &&
	    checked->section < input->section_count;

	return (struct elf_symbol){
		.name = kld_symbol_name(&input->symbols, index),
		.value = KLD_GET(record->value),
		.size = KLD_GET(record->size),
		.name_offset = checked->name,
		.section = in_section ? checked->section : 0,
		.special = in_section ? 0 : (uint16_t)special,
		.info = checked->info,
		.other = checked->other,
	};
}

static void
prepare_to_check_entries(struct reading *reading)
{
	struct kld_load *load = &reading->load;
	uint32_t count = kld_all_sections(&load->input);

	reading->chunks = ecalloc(count, sizeof(*reading->chunks));
	for (uint32_t i = 0; i < count; i++)
		reading->chunks[i].name = load->input.sections[i].name;
	load->object->details->bindings.symbols = load->input.symbols;
	load->linker = (struct kld_linker){
		.image = { &load->object->context, .chunks = reading->chunks },
		.bindings = &load->object->details->bindings,
		.section_names = load->input.section_names,
	};
}

KLD_STAGE bool
read_symbol_table(struct elf *elf, bool must_be_module)
{
	struct kld_input *input = &elf->reading->load.input;
	const struct kld_symbol_record *records =
	    (const void *)elf->sections[elf->symbol_table].bytes;

	if ((must_be_module && !kld_check_type(input)) ||
	    !kld_read_symbols(input) ||
	    (must_be_module && !kld_check_contents(input)))
		return false;
	elf->symbol_count = input->symbols.count;
	elf->symbols = ecalloc(elf->symbol_count, sizeof(*elf->symbols));
	elf->symbols[0].name = "";
	for (uint32_t i = 1; i < elf->symbol_count; i++)
		elf->symbols[i] = widen_symbol(input, i, &records[i]);
	prepare_to_check_entries(elf->reading);
	return true;
}

/* A type that the handler does not apply is passed on as it is. */
static bool
widen_reloc(const struct elf *elf, const struct kld_table_reader *table,
    struct elf_reloc *wide)
{
	const struct kld_linker *linker = &elf->reading->load.linker;
	const struct elf_section *target = &elf->sections[table->target];
	const struct kld_reloc *reloc = &table->decoder.reloc;
	const struct kld_howto *howto = kld_howto(reloc->type);
	const struct kld_span span = { (unsigned char *)target->bytes, 0,
		table->target, (uint32_t)target->size };
	struct kld_site site = { .addend = reloc->addend };

	if (howto != NULL && howto->size != 0 &&
		    !(target->flags & SHF_COMPRESSED) ?
		!kld_check_site(linker, &span, reloc, table->decoder.addends,
		    &site) :
		!kld_check_symbols(linker, &span, reloc))
		return false;
	*wide = (struct elf_reloc){ reloc->offset, (kld_signed_t)site.addend,
		reloc->symbol, reloc->type,
		table->decoder.addends == KLD_IN_FIELD };
	return true;
}

KLD_STAGE bool
read_reloc_table(const struct elf *elf, uint32_t index,
    struct elf_reloc **relocs, size_t *count)
{
	const struct kld_input *input = &elf->reading->load.input;
	struct kld_table_reader table;
	enum kld_progress progress;
	size_t room = 0;

	if (!kld_check_target(input, &input->sections[index]) ||
	    !kld_open_table(&table, input, &input->sections[index]))
		return false;
	while ((progress = kld_next_reloc(&table)) == KLD_MORE) {
		if (*count == room)
			*relocs = ereallocarray(*relocs, room = 2 * room + 1,
			    sizeof(**relocs));
		if (!widen_reloc(elf, &table, &(*relocs)[(*count)++]))
			return false;
	}
	return progress == KLD_FINISHED;
}
