/*
 * The symbol table. Afterwards every symbol has a name and a section that
 * exist, and the COMMON ones lie in a section that the loader adds.
 */
#include "../support/text.h"
#include "input.h"

#define SYMBOL_RECORD sizeof(struct kld_symbol_record)

#define SAME_OFFSET(member)                     \
	(offsetof(struct kld_symbol, member) == \
	    offsetof(struct kld_symbol_record, member))

#define BAD_SYMBOL(input, symbol, fault)                    \
	KLD_MALFORMED((input)->context, "symbol %s " fault, \
	    (input)->symbols.names + (symbol)->name)

KLD_ALWAYS_INLINE uint16_t
function_flag(unsigned type)
{
	return type == STT_FUNC ? KLD_FUNCTION : 0;
}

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
	    (KLD_CONFIG_RARE &&
		kld_begins(name, KLD_TEXT_OF(".gnu.linkonce.")));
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
	symbol->flags = (uint16_t)flags;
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

	symbol->flags = function_flag(ELF_ST_TYPE(symbol->info));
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
		    symbol->flags | global_flags(input, symbol, undefined));
	return true;
}

/*
 * Up to its size, a symbol has the layout of ELF64's record. Its flags lie
 * where the record has st_shndx, and are set afterwards.
 */
KLD_INLINE void
copy_symbol(struct kld_symbol *symbol, const struct kld_symbol_record *record)
{
	_Static_assert(KLD_WORD == 4 ||
		(SAME_OFFSET(name) && SAME_OFFSET(info) && SAME_OFFSET(other) &&
		    SAME_OFFSET(value) && SAME_OFFSET(size)),
	    "a symbol begins as its record does");

	if (KLD_WORD == 8 && KLD_BIG_ENDIAN == KLD_HOST_BIG_ENDIAN) {
		__builtin_memcpy(symbol, record,
		    offsetof(struct kld_symbol, size));
	} else {
		symbol->name = KLD_GET32(record->name);
		symbol->info = record->info;
		symbol->other = record->other;
		symbol->value = KLD_GET(record->value);
	}
	symbol->size = (uint32_t)KLD_GET(record->size);
	symbol->section = KLD_GET32(record->shndx);
}

/* Most symbols are plain locals, imports or exports, and need only flags. */
KLD_INLINE bool
flag_if_usual(struct kld_input *input, struct kld_symbol *symbol,
    uint32_t last_section)
{
	const unsigned char info = symbol->info;
	const uint32_t section = symbol->section;

	if (KLD_LIKELY(info <= STT_SECTION)) {
		symbol->flags = function_flag(info);
		return KLD_LIKELY(section - 1 < last_section) &&
		    !cpu_symbol_needs_stub(symbol->other);
	}
	if (symbol->other != 0)
		return false;
	if (section == SHN_UNDEF) {
		if (info != STB_GLOBAL << 4)
			return false;
		add_global(input, symbol, KLD_UNDEFINED | KLD_SOUGHT);
		return true;
	}
	if (info >> 2 != STB_GLOBAL << 2 || section > last_section ||
	    is_comdat(input, section))
		return false;
	add_global(input, symbol,
	    KLD_EXPORTED | function_flag(ELF_ST_TYPE(info)));
	return true;
}

KLD_STAGE KLD_LOOP bool
kld_add_symbols(struct kld_input *input, const struct kld_symbol_record *record,
    size_t count)
{
	const struct kld_symbol_record *const end = record + count;
	struct kld_symbol *symbol =
	    (struct kld_symbol *)(uintptr_t)input->symbols.all +
	    input->symbols.count;
	const uint32_t names_size = input->symbol_names_size;
	const uint32_t last_section = input->section_count < SHN_LORESERVE ?
	    input->section_count - 1 :
	    SHN_LORESERVE - 1;

	input->symbols.count += (uint32_t)count;
	KLD_UNROLL
	for (; record != end; record++, symbol++) {
		copy_symbol(symbol, record);
		if (symbol->name >= names_size)
			return KLD_MALFORMED(input->context,
			    "the name of symbol %u is outside the string table",
			    index_of(input, symbol));
		if (!(KLD_CONFIG_FAST &&
			KLD_LIKELY(
			    flag_if_usual(input, symbol, last_section))) &&
		    !interpret_symbol(input, symbol, KLD_GET(record->size)))
			return false;
	}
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
	const bool skips = kld_is_renumbered(&input->renumbering);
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
	if (!read_symbol_names(input, table) ||
	    !(all = kld_alloc(input->context, input->kept,
		  skips ? input->renumbering.room : count + (count == 0),
		  sizeof(*all))))
		return false;
	all[0] = (struct kld_symbol){ .name = input->symbol_names_size };
	input->symbols.all = all;
	input->symbols.count = 1;
	for (uint32_t done = 1, shown; done < count; done += shown) {
		size_t size = (count - done) * SYMBOL_RECORD;
		const void *records = kld_view(input->reader,
		    table->offset + done * SYMBOL_RECORD, &size, SYMBOL_RECORD);

		shown = (uint32_t)size / SYMBOL_RECORD;
		if (records == NULL ||
		    !(skips ? kld_add_wanted_symbols(input, records, shown,
				  done) :
			      kld_add_symbols(input, records, shown)))
			return false;
	}
	if (input->symbols.first_global == 0)
		input->symbols.first_global = input->symbols.count;
	return true;
}
