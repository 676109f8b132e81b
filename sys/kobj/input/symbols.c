/*
 * The symbol table. Afterwards every symbol has a name and a section that
 * exist, and the COMMON ones lie in a section that the loader adds.
 */
#include "../support/text.h"
#include "input.h"

#define SYMBOL_RECORD sizeof(struct kld_symbol_record)

#define BAD_SYMBOL(input, symbol, fault)                    \
	KLD_MALFORMED((input)->context, "symbol %s " fault, \
	    (input)->symbols.names + (symbol)->name)

static uint32_t
index_of(const struct kld_input *input, const struct kld_symbol *symbol)
{
	return (uint32_t)(symbol - input->symbols.all);
}

/* The value of a COMMON symbol is its alignment. */
static bool
put_in_common(struct kld_input *input, struct kld_symbol *symbol,
    kld_word_t size)
{
	uint32_t index = input->section_count + KLD_COMMON_SECTION;
	struct kld_section *common = &input->sections[index];
	size_t limit = KLD_LIMIT(input->context, memory_size, MEMORY_SIZE);
	kld_addr_t align = symbol->value ? symbol->value : 1;

	if (align & (align - 1))
		return BAD_SYMBOL(input, symbol,
		    "has an alignment that is not a power of two");
	if (align > limit || size > limit || common->size > limit)
		return KLD_PAST_LIMIT(input->context, "its size in memory",
		    limit);
	common->type = SHT_NOBITS;
	common->flags = SHF_ALLOC | SHF_WRITE;
	if (align > common->align)
		common->align = (uint32_t)align;
	symbol->value = (common->size + align - 1) & ~(align - 1);
	symbol->section = index;
	common->size = (uint32_t)(symbol->value + size);
	return true;
}

/* A section index too large for the record stands in a table beside it. */
static bool
read_long_index(const struct kld_input *input, struct kld_symbol *symbol)
{
	const struct kld_section *table = &input->sections[input->long_indices];
	unsigned char bytes[4];
	size_t offset = index_of(input, symbol) * sizeof(bytes);

	if (offset + sizeof(bytes) > table->size)
		return KLD_MALFORMED(input->context,
		    "symbol %u has no extended section index",
		    index_of(input, symbol));
	if (!kld_read(input->reader, bytes, sizeof(bytes),
		table->offset + offset))
		return false;
	symbol->section = KLD_GET32(bytes);
	return true;
}

/* The symbol's st_shndx is not simply that of a section. */
static bool
find_section(struct kld_input *input, struct kld_symbol *symbol,
    kld_word_t size)
{
	uint32_t index = symbol->section;

	if (index == SHN_ABS) {
		symbol->section = 0;
		return true;
	}
	if (KLD_CONFIG_PLAIN && (index == SHN_COMMON || cpu_is_common(index)))
		return put_in_common(input, symbol, size);
	if (KLD_CONFIG_RARE && index == SHN_XINDEX) {
		if (!read_long_index(input, symbol))
			return false;
	} else if (index >= SHN_LORESERVE) {
		return KLD_MALFORMED(input->context,
		    "symbol %s is in an unknown kind of section, 0x%lx, %s; "
		    "define it in an ordinary one",
		    input->symbols.names + symbol->name, (unsigned long)index,
		    index <= SHN_HIPROC ?
			"which is from SHN_LOPROC to SHN_HIPROC but not one of " CPU_NAME
			"'s" :
			index <= SHN_HIOS ?
			"which is from SHN_LOOS to SHN_HIOS and another system's" :
			"which ELF reserves");
	}
	return (symbol->section != 0 &&
		   symbol->section < input->section_count) ||
	    BAD_SYMBOL(input, symbol, "is in a section that does not exist");
}

/* What a symbol's type adds, if that is not one of the usual four. */
static unsigned
odd_type_flags(struct kld_input *input, struct kld_symbol *symbol)
{
	unsigned type = ELF_ST_TYPE(symbol->info);

	if (type == STT_TLS || type == STT_GNU_IFUNC)
		input->has_odd_symbols = true;
	/* Older ABIs give functions of the other instruction set a type. */
	if (CPU_MODE_BIT == 0 || type != STT_LOPROC)
		return 0;
	symbol->value |= CPU_MODE_BIT;
	return KLD_FUNCTION;
}

/* The name is how COMDAT was marked before ELF had groups. */
KLD_INLINE bool
is_comdat(const struct kld_input *input, uint32_t section)
{
	const char *name = kld_section_name(input, section);

	return (input->sections[section].flags & SHF_GROUP) ||
	    (KLD_CONFIG_RARE && KLD_LITTLE(name) == KLD_LITTLE(".gnu") &&
		kld_after(name, ".gnu.linkonce."));
}

/*
 * A reference stays inside the module unless its visibility is the default, or
 * the port decides what is global.
 * A definition yields only if it is weak, unique or in a COMDAT group, and
 * has the default visibility too.
 */
KLD_INLINE unsigned
global_flags(const struct kld_input *input, const struct kld_symbol *symbol,
    bool undefined)
{
	unsigned visibility = ELF_ST_VISIBILITY(symbol->other);
	unsigned sought = visibility == STV_DEFAULT ||
		(undefined && kld_port_exports(input->context)) ?
	    KLD_SOUGHT :
	    0;
	unsigned weak = ELF_ST_BIND(symbol->info) != STB_GLOBAL ? KLD_WEAK : 0;

	if (undefined)
		return KLD_UNDEFINED | weak | sought;
	if (visibility == STV_HIDDEN || visibility == STV_INTERNAL)
		return weak;
	if (weak || is_comdat(input, symbol->section))
		return KLD_EXPORTED | KLD_WEAK | sought;
	return KLD_EXPORTED;
}

KLD_STAGE unsigned
kld_scope_flags(const struct kld_input *input, const struct kld_symbol *symbol)
{
	return global_flags(input, symbol, false);
}

KLD_INLINE void
add_global(struct kld_input *input, struct kld_symbol *symbol, unsigned flags)
{
	if (input->symbols.first_global == 0)
		input->symbols.first_global = index_of(input, symbol);
	symbol->flags |= (uint16_t)flags;
	input->sought_count += (flags & KLD_SOUGHT) != 0;
	input->export_count += (flags & KLD_EXPORTED) != 0;
}

/* The fields have been copied, and what they mean has yet to be found. */
KLD_NOINLINE bool
interpret_symbol(struct kld_input *input, struct kld_symbol *symbol,
    kld_word_t size)
{
	unsigned binding = ELF_ST_BIND(symbol->info);
	bool undefined = symbol->section == SHN_UNDEF;

	if ((symbol->section >= input->section_count ||
		symbol->section >= SHN_LORESERVE) &&
	    !find_section(input, symbol, size))
		return false;
	if (KLD_CONFIG_PLAIN && ELF_ST_TYPE(symbol->info) > STT_FILE)
		symbol->flags |= (uint16_t)odd_type_flags(input, symbol);
	if (cpu_symbol_needs_stub(symbol->other))
		symbol->flags |= KLD_BY_STUB;
	if (binding > STB_WEAK && binding != STB_GNU_UNIQUE)
		return BAD_SYMBOL(input, symbol, "has an unknown binding");
	if (cpu_is_declaration(ELF_ST_TYPE(symbol->info)) ||
	    (binding == STB_LOCAL && undefined))
		symbol->flags |= KLD_NOT_LOADED;
	else if (binding != STB_LOCAL)
		add_global(input, symbol,
		    global_flags(input, symbol, undefined));
	return true;
}

/* Most symbols are plain locals or globals, and are done with in this loop. */
KLD_HOT bool
decode_symbols(struct kld_input *input, struct kld_symbol *symbol,
    const struct kld_symbol_record *record, size_t size)
{
	const void *end = (const char *)record + size;
	const uint32_t names_size = input->symbol_names_size;
	const uint32_t usual_sections = input->section_count < SHN_LORESERVE ?
	    input->section_count :
	    SHN_LORESERVE;

	for (; record != end; record++, symbol++) {
		const uint32_t name = KLD_GET32(record->name);
		const uint32_t index = KLD_GET32(record->shndx);
		const unsigned char info = record->info, other = record->other;

		if (name >= names_size)
			return KLD_MALFORMED(input->context,
			    "the name of symbol %u is outside the string table",
			    index_of(input, symbol));
		symbol->value = KLD_GET(record->value);
		symbol->name = name;
		symbol->size = (uint32_t)KLD_GET(record->size);
		symbol->section = index;
		symbol->info = info;
		symbol->other = other;
		if (KLD_CONFIG_FAST && KLD_LIKELY(info <= STT_SECTION) &&
		    KLD_LIKELY(index - 1 < usual_sections - 1) &&
		    !cpu_symbol_needs_stub(other)) {
			symbol->flags = info == STT_FUNC;
			continue;
		}
		symbol->flags = ELF_ST_TYPE(info) == STT_FUNC;
		if (KLD_CONFIG_FAST && info >> 2 == STB_GLOBAL << 2 &&
		    other == 0 && index < usual_sections &&
		    !is_comdat(input, index))
			add_global(input, symbol,
			    index ? KLD_EXPORTED : KLD_UNDEFINED | KLD_SOUGHT);
		else if (!interpret_symbol(input, symbol,
			     KLD_GET(record->size)))
			return false;
	}
	return true;
}

/* Decode all but the idle labels, after the symbols that have been kept. */
KLD_NOINLINE bool
decode_wanted(struct kld_input *input, struct kld_symbol *all, uint32_t *kept,
    uint32_t *mark, const struct kld_symbol_record *record, size_t size)
{
	const struct kld_symbol_record *run,
	    *end = record + size / SYMBOL_RECORD;
	const uint32_t names_size = input->symbol_names_size;
	const char *names = input->symbols.names;

#define IS_IDLE_LABEL                               \
	((*mark | record->info) == 0 &&             \
	    KLD_GET32(record->name) < names_size && \
	    kld_is_label(names + KLD_GET32(record->name)))
	while (record != end) {
		struct kld_symbol *first = all + *kept;

		for (; record != end && IS_IDLE_LABEL; record++)
			mark++;
		for (run = record; record != end && !IS_IDLE_LABEL; record++)
			*mark++ = ++*kept;
		if (!decode_symbols(input, first, run,
			(size_t)(record - run) * SYMBOL_RECORD))
			return false;
	}
#undef IS_IDLE_LABEL
	return true;
}

static bool
read_symbol_names(struct kld_input *input, const struct kld_section *table)
{
	input->symbols.names = input->section_names;
	input->symbol_names_size = input->section_names_size;
	if (input->symbol_table == 0 || table->link == input->names_section)
		return true;
	if (!KLD_CONFIG_PLAIN || table->link >= input->section_count ||
	    input->sections[table->link].type != SHT_STRTAB)
		return KLD_MALFORMED(input->context, "%s has no string table",
		    kld_section_name(input, input->symbol_table));
	input->symbol_names_size = input->sections[table->link].size;
	input->symbols.names = kld_read_strings(input,
	    input->sections[table->link].offset, input->symbol_names_size);
	return input->symbols.names != NULL;
}

KLD_STAGE bool
kld_read_symbols(struct kld_input *input)
{
	const struct kld_section *table = &input->sections[input->symbol_table];
	size_t limit = KLD_LIMIT(input->context, symbols, SYMBOLS);
	uint32_t count = table->size / SYMBOL_RECORD;
	uint32_t *const marks = KLD_SKIPS_LABELS ? input->new_indices : NULL;
	uint32_t kept = 1;
	struct kld_symbol *all;

	if (count * SYMBOL_RECORD != table->size)
		return KLD_MALFORMED(input->context, "%s ends within a symbol",
		    kld_section_name(input, input->symbol_table));
	if (count > limit)
		return KLD_PAST_LIMIT(input->context, "the number of symbols",
		    limit);
	if (KLD_CONFIG_FLASH && input->most_symbols != 0 &&
	    input->most_symbols < count)
		count = input->most_symbols;
	if (!read_symbol_names(input, table))
		return false;
	input->symbols.count = count = count ? count : 1;
	input->symbols.all = all = kld_alloc(input->context, input->kept, count,
	    sizeof(*all));
	if (all == NULL)
		return false;
	all[0] = (struct kld_symbol){ .name = input->symbol_names_size };
	for (size_t done = 1, size; done < count;
	     done += (uint32_t)size / SYMBOL_RECORD) {
		const void *records;

		size = (count - done) * SYMBOL_RECORD;
		records = kld_view(input->reader,
		    table->offset + done * SYMBOL_RECORD, &size, SYMBOL_RECORD);
		if (!records ||
		    !(marks ? decode_wanted(input, all, &kept, marks + done,
				  records, size) :
			      decode_symbols(input, all + done, records, size)))
			return false;
	}
	if (marks != NULL)
		input->symbols.count = count = kept;
	if (input->symbols.first_global == 0)
		input->symbols.first_global = count;
	return true;
}
