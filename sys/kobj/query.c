/* Questions about a loaded object. */
#include "object.h"

void *
kld_owner(const struct kld_object *object)
{
	return object->owner;
}

struct kld_memory
kld_segment(const struct kld_object *object, enum kld_segment segment)
{
	const struct kld_extent *extent = &object->segments[segment];
	struct kld_memory memory = kld_pages(object, segment);

	if (extent->tail.used != 0)
		memory.size = extent->tail.address + extent->tail.used -
		    memory.address;
	else
		memory.size = extent->size;
	return memory;
}

unsigned
kld_section_count(const struct kld_object *object)
{
	return object->section_count;
}

static struct kld_memory
memory_at(const struct kld_object *object, kld_addr_t address, size_t size)
{
	/* An order asks about sections before they have memory. */
	return (struct kld_memory){ address,
		object->memory.size ? kld_bytes_at(object, address) : NULL,
		size };
}

bool
kld_section(const struct kld_object *object, unsigned index,
    struct kld_section_info *info)
{
	const struct kld_section *section;

	if (index >= object->section_count ||
	    (section = &object->sections[index])->segment == KLD_UNLOADED)
		return false;
	info->name = section->name;
	info->memory = memory_at(object, section->address, section->size);
	info->segment = (enum kld_segment)section->segment;
	return true;
}

bool
kld_find_section(const struct kld_object *object, const char *name,
    struct kld_memory *memory)
{
	const struct kld_section *end = object->sections +
	    object->section_count;
	const struct kld_section *found = object->sections;
	kld_addr_t low, high;

	while (found != end &&
	    (found->segment == KLD_UNLOADED ||
		__builtin_strcmp(found->name, name) != 0))
		found++;
	if (found == end)
		return false;
	low = high = found->address;
	for (const struct kld_section *s = object->sections; s != end; s++) {
		if (s->leader != found->leader)
			continue;
		if (s->address < low)
			low = s->address;
		if (s->address + s->size > high)
			high = s->address + s->size;
	}
	*memory = memory_at(object, low, high - low);
	return true;
}

unsigned
kld_symbol_count(const struct kld_object *object)
{
	return object->symbol_count;
}

void
kld_symbol(const struct kld_object *object, unsigned index,
    struct kld_symbol_info *info)
{
	const struct kld_symbol *symbol = &object->symbols[index];
	bool freed = symbol->section != 0 &&
	    symbol->section < object->section_count &&
	    object->sections[symbol->section].segment == KLD_UNLOADED;

	info->name = object->symbol_names.text + symbol->name;
	info->address = symbol->address & object->last_address;
	info->size = symbol->state == KLD_IMPORTED ? 0 : symbol->size;
	info->section = symbol->section < object->section_count ?
	    symbol->section :
	    0;
	info->info = symbol->info;
	info->other = symbol->other;
	info->defined = !freed &&
	    (symbol->state == KLD_DEFINED || (symbol->flags & KLD_OFFERED));
}

const char *
kld_symbol_label(const struct kld_object *object, uint32_t index)
{
	const struct kld_symbol *symbol = &object->symbols[index];
	const char *name = object->symbol_names.text + symbol->name;

	return *name != '\0' ? name : object->sections[symbol->section].name;
}

void
kld_each_stub(const struct kld_object *object,
    void (*visit)(void *, const struct kld_stub_info *), void *cookie)
{
	const struct kld_area *area;

	for (size_t i = 0; (area = kld_area(object, i)) != NULL; i++) {
		bool stubs = i < KLD_SEGMENTS ?
		    i == KLD_TEXT :
		    object->sections[(i - KLD_SEGMENTS) / 2].segment !=
			KLD_UNLOADED;

		for (const struct kld_entry *e = area->entries;
		     stubs && e != NULL; e = e->next) {
			struct kld_stub_info info = { kld_symbol_label(object,
							  e->symbol),
				e->address, e->size };

			visit(cookie, &info);
		}
	}
}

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

static void
consider_symbol(const struct kld_object *object, struct search *search,
    const struct kld_symbol *symbol)
{
	const struct kld_section *section = &object->sections[symbol->section];
	const char *name = object->symbol_names.text + symbol->name;
	kld_addr_t start = symbol->address;

	/* Names that begin with a dollar only mark code and data. */
	if (section->segment == KLD_UNLOADED || *name == '\0' || *name == '$' ||
	    search->address - section->address >= section->size)
		return;
	if (symbol->flags & KLD_FUNCTION)
		start &= ~(kld_addr_t)object->mode_bit;
	consider(search, name, start,
	    symbol->size ? symbol->size : section->size);
}

bool
kld_locate(const struct kld_object *object, kld_addr_t address,
    const char **name, kld_addr_t *offset)
{
	struct search search = { address, ~0UL, NULL };

	if (address - object->memory.address >= object->memory.size)
		return false;
	for (uint32_t i = 0; i < object->section_count; i++) {
		const struct kld_section *section = &object->sections[i];

		if (section->segment != KLD_UNLOADED)
			consider(&search, section->name, section->address,
			    section->size);
	}
	for (uint32_t i = 0; i < object->symbol_count; i++)
		consider_symbol(object, &search, &object->symbols[i]);
	kld_each_stub(object, consider_stub, &search);
	*name = search.name;
	*offset = search.offset;
	return search.name != NULL;
}
