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

KLD_INLINE void
put_in_section(const struct kld_section *sections, struct kld_symbol *symbol,
    uint32_t index)
{
	bool loaded = sections[index].segment != KLD_UNLOADED;

	symbol->section = index;
	symbol->state = loaded ? KLD_DEFINED : KLD_DISCARDED;
}

/* The symbol's value is its alignment. */
static int
put_in_common(struct kld_object *object, struct kld_symbol *symbol)
{
	uint32_t index = object->section_count + KLD_COMMON_SECTION;
	struct kld_section *common = &object->sections[index];
	size_t limit = object->limits.memory_size;
	size_t align = symbol->address ? symbol->address : 1;

	if (align & (align - 1))
		return refuse(object, symbol,
		    "has an alignment that is not a power of two");
	if (align > limit || symbol->size > limit || common->size > limit)
		return kld_past_limit(object, "its size in memory", limit);
	if (common->segment == KLD_UNLOADED)
		object->loaded_count++;
	common->segment = KLD_DATA;
	if (align > common->align)
		common->align = align;
	symbol->address = (common->size + align - 1) & ~(align - 1);
	common->size = symbol->address + symbol->size;
	put_in_section(object->sections, symbol, index);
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

static inline int
find_home(struct kld_object *object, struct kld_symbol *symbol, uint32_t index)
{
	bool local = ELF_ST_BIND(symbol->info) == STB_LOCAL;
	int error;

	symbol->section = 0;
	if (index == SHN_UNDEF) {
		symbol->address = 0;
		symbol->state = local ? KLD_DISCARDED : KLD_WAITING;
		return 0;
	}
	if (index == SHN_ABS) {
		symbol->state = KLD_DEFINED;
		return 0;
	}
	if (index == SHN_COMMON)
		return put_in_common(object, symbol);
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
	put_in_section(object->sections, symbol, index);
	return 0;
}

/* A weak definition waits like an import, and serves if no other is found. */
static inline int
note_binding(struct kld_object *object, struct kld_symbol *symbol)
{
	unsigned binding = ELF_ST_BIND(symbol->info);
	unsigned visibility = ELF_ST_VISIBILITY(symbol->other);

	if (binding == STB_LOCAL)
		return 0;
	if (binding == STB_WEAK || binding == STB_GNU_UNIQUE)
		symbol->flags |= KLD_WEAK;
	else if (binding != STB_GLOBAL)
		return refuse(object, symbol, "has an unknown binding");
	if (object->first_global == object->symbol_count)
		object->first_global = (uint32_t)(symbol - object->symbols);
	if (symbol->state == KLD_DEFINED && visibility != STV_HIDDEN &&
	    visibility != STV_INTERNAL) {
		symbol->flags |= KLD_OFFERED;
		object->offer_count++;
		if (symbol->flags & KLD_WEAK)
			symbol->state = KLD_WAITING;
	}
	return 0;
}

/* Anything but a plain local symbol in a plain section. */
static inline int
add_other(struct kld_object *object, struct kld_symbol *symbol, uint32_t index)
{
	unsigned type = ELF_ST_TYPE(symbol->info);
	int error;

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
	error = find_home(object, symbol, index);
	return error ? error : note_binding(object, symbol);
}

static int
add_symbols(struct kld_object *object, struct kld_symbol *symbol,
    const struct kld_symbol_record *record, size_t size)
{
	const void *end = (const char *)record + size;
	const struct kld_section *sections = object->sections;
	size_t names_size = object->symbol_names.size;
	uint32_t last_plain = object->section_count - 1;

	if (last_plain >= SHN_LORESERVE)
		last_plain = SHN_LORESERVE - 1;
	for (; record != end; record++, symbol++) {
		uint32_t name = KLD_GET32(record->name);
		uint32_t index = KLD_GET32(record->shndx);
		kld_word_t length = KLD_GET(record->size);
		unsigned char info = record->info;
		int error;

		if (name >= names_size)
			return kld_fail(object, KLD_ENOEXEC,
			    "the name of symbol %u is outside the string table",
			    (unsigned)(symbol - object->symbols));
		symbol->address = KLD_GET(record->value);
		symbol->name = name;
		symbol->size = length == (uint32_t)length ? (uint32_t)length :
							    ~0U;
		symbol->info = info;
		symbol->other = record->other;
		symbol->flags = ELF_ST_TYPE(info) == STT_FUNC ? KLD_FUNCTION :
								0;
		if (KLD_LIKELY(info <= STT_SECTION && index - 1 < last_plain))
			put_in_section(sections, symbol, index);
		else if ((error = add_other(object, symbol, index)) != 0)
			return error;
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

KLD_PER_TARGET int
kld_read_symbols(struct kld_object *object)
{
	size_t offset = object->sections[object->symbol_table].file_offset;
	const size_t each = sizeof(struct kld_symbol_record);
	size_t size = each;
	int error;

	if ((error = kld_open_symbols(object)) != 0)
		return error;
	object->first_global = object->symbol_count;
	object->symbols = kld_alloc_raw(object, object->symbol_count,
	    sizeof(*object->symbols));
	if (object->symbols == NULL)
		return KLD_ENOMEM;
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
