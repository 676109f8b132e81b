/*
 * Questions about a loaded object.
 *
 * A prelinked module has a few large sections, which only the loader cares
 * about. The sections that it was made from survive as named section symbols,
 * and these are given the indices that follow the file's own.
 */
#include "../input/elf.h"
#include "object.h"

void *
kld_owner(const struct kld_object *object)
{
	return object->owner;
}

uint32_t
kld_elf_flags(const struct kld_object *object)
{
	return object->elf_flags;
}

struct kld_memory
kld_segment(const struct kld_object *object, enum kld_segment segment)
{
	struct kld_memory memory = object->mapping.pages[segment];

	memory.size = object->mapping.used[segment];
	return memory;
}

unsigned
kld_section_count(const struct kld_object *object)
{
	const struct kld_details *details = object->details;

	return details->section_count +
	    (object->is_prelinked ? details->bindings.symbols.first_global : 0);
}

static bool
describe_part(const struct kld_object *object, const struct kld_chunk *chunk,
    kld_addr_t offset, size_t size, struct kld_section_info *info)
{
	if (!kld_is_loaded(chunk) || offset > chunk->size ||
	    size > chunk->size - offset)
		return false;
	info->segment = (enum kld_segment)chunk->segment;
	info->memory = (struct kld_memory){ chunk->address + offset, NULL,
		size };
	/* An order asks about sections before they have memory. */
	if (object->mapping.pages[chunk->segment].bytes != NULL)
		info->memory.bytes = kld_bytes_at(&object->mapping,
		    chunk->segment, info->memory.address);
	return true;
}

bool
kld_section(const struct kld_object *object, unsigned index,
    struct kld_section_info *info)
{
	const struct kld_details *details = object->details;
	const struct kld_symbols *symbols = &details->bindings.symbols;
	const struct kld_symbol *mark;

	if (index >= kld_section_count(object))
		return false;
	if (index < details->section_count) {
		const struct kld_chunk *chunk = &details->chunks[index];

		info->name = details->section_names + chunk->name;
		return (!object->is_prelinked || (chunk->traits & KLD_EXTRA)) &&
		    describe_part(object, chunk, 0, chunk->size, info);
	}
	mark = &symbols->all[index - details->section_count];
	info->name = symbols->names + mark->name;
	return ELF_ST_TYPE(mark->info) == STT_SECTION &&
	    info->name[0] != '\0' &&
	    describe_part(object, &details->chunks[mark->section], mark->value,
		mark->size, info);
}

/* Grow a section's memory to that of its whole set. */
static void
cover_set(const struct kld_details *details, uint32_t index,
    struct kld_memory *memory)
{
	kld_addr_t low = memory->address, high = low + memory->size;

	for (uint32_t i = 0; i < details->section_count; i++) {
		const struct kld_chunk *chunk = &details->chunks[i];

		if (chunk->leader != details->chunks[index].leader)
			continue;
		if (chunk->address < low)
			low = chunk->address;
		if (chunk->address + chunk->size > high)
			high = chunk->address + chunk->size;
	}
	if (memory->bytes != NULL)
		memory->bytes -= memory->address - low;
	memory->address = low;
	memory->size = high - low;
}

bool
kld_find_section(const struct kld_object *object, const char *name,
    struct kld_memory *memory)
{
	struct kld_section_info info;

	for (unsigned i = 0; i < kld_section_count(object); i++) {
		if (!kld_section(object, i, &info) ||
		    __builtin_strcmp(info.name, name) != 0)
			continue;
		*memory = info.memory;
		if (KLD_CONFIG_PLAIN && !object->is_prelinked)
			cover_set(object->details, i, memory);
		return true;
	}
	return false;
}

unsigned
kld_symbol_count(const struct kld_object *object)
{
	return object->details->bindings.symbols.count;
}

/* An order asks about symbols before they are bound. */
void
kld_symbol(const struct kld_object *object, unsigned index,
    struct kld_symbol_info *info)
{
	const struct kld_details *details = object->details;
	const struct kld_bindings *bindings = &details->bindings;
	const struct kld_symbol *symbol = &bindings->symbols.all[index];
	bool bound = bindings->addresses != NULL;
	unsigned flags = bound ? bindings->flags[index] : symbol->flags;
	bool foreign = flags & (KLD_UNDEFINED | KLD_IMPORTED);

	info->name = bindings->symbols.names + symbol->name;
	info->address = bound ? bindings->addresses[index] : symbol->value;
	info->size = foreign || (flags & KLD_PROVIDED) ? 0 : symbol->size;
	info->section = !foreign && symbol->section < details->section_count ?
	    symbol->section :
	    0;
	info->info = symbol->info;
	info->other = symbol->other;
	info->defined = !foreign && !(flags & KLD_NOT_LOADED) &&
	    (symbol->section == 0 ||
		kld_is_loaded(&details->chunks[symbol->section]));
	info->exported = info->defined && (flags & KLD_EXPORTED);
}

/* A stub has its symbol's name or, for want of one, its section's. */
void
kld_each_stub(const struct kld_object *object,
    void (*visit)(void *, const struct kld_stub_info *), void *cookie)
{
	const struct kld_details *details = object->details;
	const struct kld_symbols *symbols = &details->bindings.symbols;

	for (const struct kld_entry *e = details->latest_entry; e != NULL;
	     e = e->earlier) {
		struct kld_stub_info info = {
			kld_symbol_name(symbols, e->symbol), e->address, e->size
		};

		if (info.name[0] == '\0')
			info.name = details->section_names +
			    details->chunks[symbols->all[e->symbol].section]
				.name;
		if (kld_is_text(e->segment) &&
		    !(kld_is_init(e->segment) && object->init_is_freed))
			visit(cookie, &info);
	}
}
