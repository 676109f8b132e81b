/*
 * The symbol table. Afterwards every symbol has a name, a state and a valid
 * section, and the COMMON ones have storage. There is always a symbol 0.
 */
#include "records.h"

static int
refuse(const struct kld_object *object, const struct kld_symbol *symbol,
    const char *fault)
{
	return kld_fail(object, KLD_ENOEXEC, "symbol %s %s",
	    object->symbol_names.text + symbol->name, fault);
}

/* The symbol's value is its alignment. */
static int
put_in_common(struct kld_object *object, struct kld_symbol *symbol,
    kld_word_t size)
{
	uint32_t index = object->section_count + KLD_COMMON_SECTION;
	struct kld_section *common = &object->sections[index];
	size_t limit = object->limits.memory_size;
	size_t align = symbol->address ? symbol->address : 1;

	if (align & (align - 1))
		return refuse(object, symbol,
		    "has an alignment that is not a power of two");
	if (align > limit || size > limit || common->size > limit)
		return kld_past_limit(object, "its size in memory", limit);
	if (common->segment == KLD_UNLOADED)
		kld_enlist(object, common, index);
	common->segment = KLD_DATA;
	if (align > common->align)
		common->align = align;
	symbol->address = (common->size + align - 1) & ~(align - 1);
	common->size = symbol->address + size;
	symbol->section = index;
	return 0;
}

/* A section index too large for the record stands in a table beside it. */
KLD_PER_TARGET int
kld_long_index(const struct kld_object *object, uint32_t symbol,
    uint32_t *index)
{
	const struct kld_section *table =
	    &object->sections[object->long_indices];
	unsigned char bytes[4];
	size_t offset = symbol * sizeof(bytes);
	int error;

	if (offset + sizeof(bytes) > table->size)
		return kld_fail(object, KLD_ENOEXEC,
		    "symbol %u has no extended section index", symbol);
	error = kld_read(object, bytes, sizeof(bytes),
	    table->file_offset + offset);
	if (error == 0)
		*index = KLD_GET32(bytes);
	return error;
}

/* For a symbol whose section index is not simply that. */
static int
find_home(struct kld_object *object, struct kld_symbol *symbol, uint32_t index,
    kld_word_t size)
{
	int error;

	symbol->section = 0;
	symbol->state = KLD_DEFINED;
	if (index == SHN_ABS)
		return 0;
	if (index == SHN_COMMON)
		return put_in_common(object, symbol, size);
	if (index == SHN_XINDEX) {
		error = kld_long_index(object,
		    (uint32_t)(symbol - object->symbols), &index);
		if (error)
			return error;
	} else if (index >= SHN_LORESERVE) {
		return refuse(object, symbol,
		    "is in an unknown kind of section");
	}
	if (index >= object->section_count)
		return refuse(object, symbol,
		    "is in a section that does not exist");
	symbol->section = index;
	symbol->state = object->sections[index].symbol_state;
	return 0;
}

/* For a symbol that is not simply local or global code or data. */
static int
check_kind(const struct kld_object *object, struct kld_symbol *symbol)
{
	unsigned type = ELF_ST_TYPE(symbol->info);
	unsigned binding = ELF_ST_BIND(symbol->info);

	if (type == STT_TLS)
		return refuse(object, symbol, KLD_NO_TLS);
	if (type == STT_GNU_IFUNC)
		return refuse(object, symbol,
		    "is an indirect function (IFUNC), which a module cannot "
		    "have; call through a pointer that its init sets");
	/* Older ABIs give functions of the other instruction set a type. */
	if (CPU_MODE_BIT != 0 && type == STT_LOPROC) {
		symbol->address |= CPU_MODE_BIT;
		symbol->flags = KLD_FUNCTION;
	}
	if (binding == STB_WEAK || binding == STB_GNU_UNIQUE)
		symbol->flags |= KLD_WEAK;
	else if (binding > STB_GLOBAL)
		return refuse(object, symbol, "has an unknown binding");
	return 0;
}

/* A weak definition waits like an import, and serves if no other is found. */
KLD_INLINE void
add_global(struct kld_object *object, struct kld_symbol *symbol, bool undefined)
{
	unsigned visibility = ELF_ST_VISIBILITY(symbol->other);

	if (symbol < object->globals)
		object->globals = symbol;
	if (undefined) {
		symbol->address = 0;
		symbol->state = KLD_WAITING;
	} else if (symbol->state == KLD_DEFINED && visibility != STV_HIDDEN &&
	    visibility != STV_INTERNAL) {
		object->offer_count++;
		if ((symbol->flags |= KLD_OFFERED) & KLD_WEAK)
			symbol->state = KLD_WAITING;
	}
}

KLD_APART int
add_symbols(struct kld_object *object, struct kld_symbol *symbol,
    const struct kld_symbol_record *record, size_t size)
{
	const unsigned plain_kinds = STB_GLOBAL << 4 | STT_SECTION;
	const void *end = (const char *)record + size;
	const struct kld_section *sections = object->sections;
	size_t names_size = object->symbol_names.size;
	uint32_t plain_count = object->section_count;
	int error;

	if (plain_count > SHN_LORESERVE)
		plain_count = SHN_LORESERVE;
	for (; record != end; record++, symbol++) {
		uint32_t name = KLD_GET32(record->name);
		uint32_t index = KLD_GET32(record->shndx);
		unsigned char info = record->info;

		if (name >= names_size)
			return kld_fail(object, KLD_ENOEXEC,
			    "the name of symbol %u is outside the string table",
			    (unsigned)(symbol - object->symbols));
		symbol->address = KLD_GET(record->value);
		symbol->name = name;
		symbol->size = (uint32_t)KLD_GET(record->size);
		symbol->info = info;
		symbol->other = record->other;
		symbol->flags = KLD_FUNCTION * (ELF_ST_TYPE(info) == STT_FUNC);
		if (KLD_LIKELY(index < plain_count)) {
			symbol->section = index;
			symbol->state = sections[index].symbol_state;
		} else if ((error = find_home(object, symbol, index,
				KLD_GET(record->size))) != 0) {
			return error;
		}
		if (info <= STT_SECTION)
			continue;
		if (!KLD_LIKELY((info & ~plain_kinds) == 0)) {
			if ((error = check_kind(object, symbol)) != 0)
				return error;
			if (ELF_ST_BIND(info) == STB_LOCAL)
				continue;
		}
		add_global(object, symbol, index == SHN_UNDEF);
	}
	return 0;
}

static int
read_symbol_names(struct kld_object *object, const struct kld_section *table)
{
	if (object->symbol_table == 0 || table->link == object->names_section) {
		object->symbol_names = object->section_names;
		return 0;
	}
	if (table->link >= object->section_count ||
	    object->sections[table->link].type != SHT_STRTAB)
		return kld_fail(object, KLD_ENOEXEC, "%s has no string table",
		    table->name);
	return kld_read_strings(object, &object->sections[table->link],
	    &object->symbol_names);
}

/* Afterwards the table holds whole symbols, and their names have been read. */
KLD_PER_TARGET int
kld_open_symbols(struct kld_object *object)
{
	const struct kld_section *table =
	    &object->sections[object->symbol_table];
	size_t count = table->size / sizeof(struct kld_symbol_record);

	if (count * sizeof(struct kld_symbol_record) != table->size)
		return kld_fail(object, KLD_ENOEXEC, "%s ends within a symbol",
		    table->name);
	if (count > object->limits.symbols)
		return kld_past_limit(object, "the number of symbols",
		    object->limits.symbols);
	object->symbol_count = count ? (uint32_t)count : 1;
	return read_symbol_names(object, table);
}

/* A function with no branch to relocate would else load, and run as noise. */
KLD_PER_TARGET int
kld_check_modes(const struct kld_object *object)
{
	if (cpu_has_mode(object->port->features, 0) &&
	    cpu_has_mode(object->port->features, CPU_MODE_BIT))
		return 0;
	for (uint32_t i = 1; i < object->symbol_count; i++) {
		const struct kld_symbol *symbol = &object->symbols[i];

		if ((symbol->flags & KLD_FUNCTION) &&
		    kld_is_text(object->sections[symbol->section].segment) &&
		    !cpu_has_mode(object->port->features,
			symbol->address & CPU_MODE_BIT))
			return refuse(object, symbol,
			    "is in an instruction set that this CPU lacks; "
			    "build the module for this CPU");
	}
	return 0;
}

KLD_PER_TARGET int
kld_read_symbols(struct kld_object *object)
{
	size_t offset = object->sections[object->symbol_table].file_offset;
	const size_t each = sizeof(struct kld_symbol_record);
	size_t size = each;
	int error;

	if ((error = kld_open_symbols(object)) != 0)
		return error;
	object->symbols = kld_alloc_raw(object, object->symbol_count,
	    sizeof(*object->symbols));
	if (object->symbols == NULL)
		return KLD_ENOMEM;
	object->globals = object->symbols + object->symbol_count;
	object->symbols[0] = (struct kld_symbol){ .state = KLD_DEFINED };

	for (size_t done = 1; done < object->symbol_count;
	     done += size / each) {
		const void *records;

		size = (object->symbol_count - done) * each;
		records = kld_view(object, offset + done * each, &size, &error);
		if (records == NULL)
			return error;
		error = add_symbols(object, object->symbols + done, records,
		    size);
		if (error)
			return error;
	}
	return 0;
}
