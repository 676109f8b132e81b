/*
 * A slot's imports, exports and names. The symbols that relocations name are
 * in RAM. The other exports are read from the file one at a time.
 */
#include "install.h"

/* The buckets are in RAM while the table is written, so they are few. */
#define EXPORTS_PER_BUCKET 4U
#define MOST_BUCKETS	   128U

#define NAME_STEP 32U

struct export
{
	kld_addr_t address;
	uint32_t name, size;
	unsigned flags; /* without KLD_EXPORTED its entry is only a filler */
};

static bool
is_import(unsigned flags)
{
	return (flags & KLD_IMPORTED) ||
	    (flags & (KLD_ABSENT | KLD_SOUGHT)) == (KLD_ABSENT | KLD_SOUGHT);
}

static uint32_t
count_in_file(const struct kld_input *input)
{
	return input->sections[input->symbol_table].size /
	    sizeof(struct kld_symbol_record);
}

/* No import may wait for a later module, so all that are missing are known. */
static bool
check_none_waits(struct kld_context *context,
    const struct kld_bindings *bindings)
{
	unsigned missing = 0;

	for (uint32_t i = bindings->symbols.first_global;
	     i < bindings->symbols.count; i++) {
		const char *name = kld_symbol_name(&bindings->symbols, i);

		if ((bindings->flags[i] & KLD_PENDING) &&
		    missing++ < KLD_MOST_MESSAGES)
			(void)KLD_FAIL(context, KLD_CAUSE_MISSING, name,
			    "undefined symbol %s: neither the kernel nor a "
			    "loaded module defines it",
			    name);
	}
	return missing == 0;
}

KLD_STAGE bool
kld_count_symbols(struct kld_installer *installer)
{
	const struct kld_load *load = &installer->stream.load;
	const struct kld_input *input = &load->input;
	const struct kld_bindings *bindings = &load->object->details->bindings;
	struct kld_record_table *tables = installer->record.tables;
	uint32_t exports, buckets = 1;

	if (count_in_file(input) < input->symbols.count ||
	    input->sections[input->symbol_table].link != input->names_section ||
	    input->sections[input->names_section].type != SHT_STRTAB)
		return KLD_MALFORMED(input->context,
		    "its symbols are not as prelinking leaves them");
	if (!check_none_waits(input->context, bindings))
		return false;
	exports = count_in_file(input) - input->symbols.count;
	for (uint32_t i = input->symbols.first_global; i < input->symbols.count;
	     i++) {
		tables[KLD_SLOT_IMPORTS].count += is_import(bindings->flags[i]);
		exports += (bindings->flags[i] & KLD_EXPORTED) != 0;
	}
	while (buckets < MOST_BUCKETS && buckets * EXPORTS_PER_BUCKET < exports)
		buckets *= 2;
	tables[KLD_SLOT_EXPORTS].count = tables[KLD_SLOT_SIZES].count = exports;
	tables[KLD_SLOT_BUCKETS].count = buckets;
	/* A zero follows the names, so that the last one surely ends. */
	tables[KLD_SLOT_NAMES].count =
	    input->sections[input->names_section].size + 1;
	installer->buckets = kld_alloc(input->context, &input->reader->scratch,
	    buckets, sizeof(*installer->buckets));
	return installer->buckets != NULL;
}

static bool
begin_slot_table(struct kld_installer *installer, enum kld_slot_table table)
{
	return kld_skip_to(&installer->writer,
	    installer->record.tables[table].offset);
}

static bool
write_entry(struct kld_installer *installer, uint32_t name, kld_addr_t address,
    uint32_t link)
{
	struct kld_export_entry entry;

	__builtin_memset(&entry, 0, sizeof(entry));
	entry.name = (const char *)installer->writer.installed->slot.bytes +
	    installer->record.tables[KLD_SLOT_NAMES].offset + name;
	entry.address = address;
	entry.link = link;
	return kld_write(&installer->writer, &entry, sizeof(entry));
}

static bool
write_imports(struct kld_installer *installer)
{
	const struct kld_bindings *bindings =
	    installer->stream.load.linker.bindings;

	if (!begin_slot_table(installer, KLD_SLOT_IMPORTS))
		return false;
	for (uint32_t i = bindings->symbols.first_global;
	     i < bindings->symbols.count; i++) {
		const struct kld_symbol *symbol = &bindings->symbols.all[i];

		if (is_import(bindings->flags[i]) &&
		    !write_entry(installer, symbol->name,
			bindings->addresses[i],
			symbol->flags | (bindings->flags[i] & KLD_ABSENT)))
			return false;
	}
	return true;
}

static bool
read_export(const struct kld_load *load, uint32_t index, struct export *export)
{
	const struct kld_input *input = &load->input;
	struct kld_symbol_record record;
	struct kld_symbol symbol;
	uint32_t section;

	if (!kld_read(input->reader, &record, sizeof(record),
		input->sections[input->symbol_table].offset +
		    index * sizeof(record)))
		return false;
	section = KLD_GET32(record.shndx);
	symbol = (struct kld_symbol){ .section = section == SHN_ABS ? 0 :
								      section,
		.info = record.info,
		.other = record.other };
	*export = (struct export){ 0, KLD_GET32(record.name),
		(uint32_t)KLD_GET(record.size), 0 };
	if (symbol.section >= input->section_count ||
	    export->name >= input->sections[input->names_section].size)
		return KLD_MALFORMED(input->context,
		    "symbol %u has a name or a section that does not exist",
		    index);
	if (section == SHN_UNDEF || ELF_ST_BIND(record.info) == STB_LOCAL)
		return true;
	export->address = (kld_word_t)(KLD_GET(record.value) +
	    load->plan.chunks[symbol.section].address);
	export->flags = kld_scope_flags(input, &symbol) |
	    load->plan.chunks[symbol.section].symbol_flags |
	    (ELF_ST_TYPE(record.info) == STT_FUNC ? KLD_FUNCTION : 0);
	return true;
}

static bool
each_export(struct kld_installer *installer,
    bool (*visit)(struct kld_installer *, struct export *, uint32_t number))
{
	const struct kld_load *load = &installer->stream.load;
	const struct kld_bindings *bindings = load->linker.bindings;
	const struct kld_symbol *all = bindings->symbols.all;
	uint32_t number = 0;

	for (uint32_t i = bindings->symbols.first_global;
	     i < count_in_file(&load->input); i++) {
		struct export export;

		if (i >= bindings->symbols.count) {
			if (!read_export(load, i, &export))
				return false;
		} else if (bindings->flags[i] & KLD_EXPORTED) {
			export = (struct export){ bindings->addresses[i],
				all[i].name, all[i].size, bindings->flags[i] };
		} else {
			continue;
		}
		if ((export.flags & (KLD_EXPORTED | KLD_NOT_LOADED)) !=
		    KLD_EXPORTED)
			export = (struct export){ .flags = KLD_WEAK };
		if (!visit(installer, &export, ++number))
			return false;
	}
	return true;
}

/* The buffer doubles until it holds the whole name. */
static const char *
read_name(struct kld_installer *installer, uint32_t offset)
{
	const struct kld_input *input = &installer->stream.load.input;
	const struct kld_section *names =
	    &input->sections[input->names_section];
	const size_t limit = KLD_LIMIT(input->context, name_length,
	    NAME_LENGTH);
	const size_t left = names->size - offset;

	for (;;) {
		size_t size = installer->name_room < left ?
		    installer->name_room :
		    left;

		if (size != 0 &&
		    !kld_read(input->reader, installer->name, size,
			names->offset + offset))
			return NULL;
		for (size_t i = 0; i < size && i <= limit; i++) {
			if (installer->name[i] == '\0')
				return installer->name;
		}
		if (size == left || size > limit)
			break;
		installer->name_room += size ? size : NAME_STEP;
		installer->name = kld_alloc(input->context,
		    &input->reader->scratch, 1, installer->name_room);
		if (installer->name == NULL)
			return NULL;
	}
	(void)KLD_PAST_LIMIT(input->context, "the length of a name", limit);
	return NULL;
}

static bool
write_export(struct kld_installer *installer, struct export *export,
    uint32_t number)
{
	const uint32_t mask = installer->record.tables[KLD_SLOT_BUCKETS].count -
	    1;
	const char *name;

	if (!(export->flags & KLD_EXPORTED))
		return write_entry(installer, 0, 0, export->flags);
	return (name = read_name(installer, export->name)) != NULL &&
	    kld_check_export(installer->writer.installed, name, export->address,
		export->flags) &&
	    write_entry(installer, export->name, export->address,
		kld_link_export(installer->buckets, mask, number,
		    kld_hash(name), export->flags));
}

static bool
write_export_size(struct kld_installer *installer, struct export *export,
    uint32_t number KLD_UNUSED)
{
	return kld_write(&installer->writer, &export->size,
	    sizeof(export->size));
}

/* The names are a section like any other, with no relocations. */
KLD_STAGE bool
kld_write_symbols(struct kld_installer *installer)
{
	const size_t buckets_size = sizeof(*installer->buckets) *
	    installer->record.tables[KLD_SLOT_BUCKETS].count;

	__builtin_memset(installer->buckets, 0, buckets_size);
	return write_imports(installer) &&
	    begin_slot_table(installer, KLD_SLOT_EXPORTS) &&
	    each_export(installer, write_export) &&
	    begin_slot_table(installer, KLD_SLOT_SIZES) &&
	    each_export(installer, write_export_size) &&
	    begin_slot_table(installer, KLD_SLOT_BUCKETS) &&
	    kld_write(&installer->writer, installer->buckets, buckets_size) &&
	    begin_slot_table(installer, KLD_SLOT_NAMES) &&
	    kld_stream_part(&installer->stream,
		installer->stream.load.input.names_section,
		&installer->writer.output);
}
