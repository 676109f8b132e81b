/* Naming the place where an address lies, for a backtrace. */
#include "../input/elf.h"
#include "installed.h"

/* The closest start so far of something that holds an address. */
struct search {
	kld_addr_t address, offset;
	const char *name;
};

static void
consider(struct search *search, const char *name, kld_addr_t start, size_t size)
{
	kld_addr_t offset = search->address - start;

	if (offset < size && offset <= search->offset) {
		search->offset = offset;
		search->name = name;
	}
}

static void
consider_stub(void *search, const struct kld_stub_info *stub)
{
	consider(search, stub->name, stub->address, stub->size);
}

/* Names that begin with a dollar only mark code and data. */
static void
consider_symbol(const struct kld_object *object, struct search *search,
    uint32_t index)
{
	const struct kld_symbols *symbols = &object->details->bindings.symbols;
	const struct kld_symbol *symbol = &symbols->all[index];
	const struct kld_chunk *chunk =
	    &object->details->chunks[symbol->section];
	const char *name = kld_symbol_name(symbols, index);
	kld_addr_t start = chunk->address + symbol->value;

	if (!kld_is_loaded(chunk) || *name == '\0' || *name == '$' ||
	    ELF_ST_TYPE(symbol->info) == STT_SECTION ||
	    search->address - chunk->address >= chunk->size)
		return;
	if (symbol->flags & KLD_FUNCTION)
		start &= ~(kld_addr_t)object->mode_bit;
	consider(search, name, start,
	    symbol->size ? symbol->size : chunk->size);
}

static void
consider_installed(const struct kld_installed *installed, struct search *search)
{
	for (uint32_t i = 0; i < installed->export_count; i++) {
		const struct kld_export_entry *entry =
		    &installed->exports.entries[i];
		kld_addr_t start = entry->address;

		if (entry->link & KLD_FUNCTION)
			start &= ~(kld_addr_t)installed->object->mode_bit;
		consider(search, entry->name, start, installed->sizes[i]);
	}
}

static bool
holds(const struct kld_mapping *mapping, kld_addr_t address)
{
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		if (address - mapping->pages[segment].address <
		    mapping->used[segment])
			return true;
	}
	return false;
}

bool
kld_locate(const struct kld_object *object, kld_addr_t address,
    const char **name, kld_addr_t *offset)
{
	struct search search = { address, ~0UL, NULL };
	struct kld_section_info section;

	if (!holds(&object->mapping, address))
		return false;
	for (unsigned i = 0; i < kld_section_count(object); i++) {
		if (kld_section(object, i, &section))
			consider(&search, section.name, section.memory.address,
			    section.memory.size);
	}
	for (uint32_t i = 0; i < kld_symbol_count(object); i++)
		consider_symbol(object, &search, i);
	if (kld_is_installed(object))
		consider_installed(object->installed, &search);
	kld_each_stub(object, consider_stub, &search);
	*name = search.name;
	*offset = search.offset;
	return search.name != NULL;
}
