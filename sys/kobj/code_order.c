/*
 * Some CPUs fetch instructions in another byte order than data. Relocating
 * works on the order of data, so code is reversed as the very last step, and
 * also as the first if the file already has it in the CPU's order. Mapping
 * symbols tell instructions from the data among them.
 */
#include "target.h"

#ifdef CPU_HAS_CODE_ORDER

/* The size of the units from a mapping symbol on, or 0 for another symbol. */
static unsigned
unit_at(const struct kld_object *object, const struct kld_symbol *symbol)
{
	const struct kld_section *section = &object->sections[symbol->section];

	if (!kld_is_text(section->segment) ||
	    ELF_ST_BIND(symbol->info) != STB_LOCAL ||
	    symbol->address - section->address >= section->size)
		return 0;
	return cpu_mapped_unit(object->symbol_names.text + symbol->name);
}

/* From a mapping symbol to the next, or to the end of its section. */
static void
reverse_units(const struct kld_object *object, const struct kld_symbol *symbol,
    size_t size)
{
	const struct kld_section *section = &object->sections[symbol->section];
	size_t left = section->size - (symbol->address - section->address);
	unsigned char *bytes = kld_bytes_at(object, symbol->address);
	unsigned unit = unit_at(object, symbol);

	if (size > left)
		size = left;
	for (; unit == 4 && size >= 4; bytes += 4, size -= 4)
		KLD_STORE(32, bytes, KLD_LOAD(32, bytes, true), false);
	for (; unit == 2 && size >= 2; bytes += 2, size -= 2)
		KLD_STORE(16, bytes, KLD_LOAD(16, bytes, true), false);
}

static bool
has_code(const struct kld_object *object)
{
	for (uint32_t i = 0; i < object->section_count; i++) {
		if (kld_is_text(object->sections[i].segment) &&
		    object->sections[i].size != 0)
			return true;
	}
	return false;
}

KLD_PER_TARGET int
kld_reverse_code(const struct kld_object *object)
{
	size_t room = 2 * (size_t)object->symbol_count, count = 0;
	struct kld_keyed *marks = kld_alloc_raw(object, room, sizeof(*marks));

	if (marks == NULL)
		return KLD_ENOMEM;
	for (uint32_t i = 0; i < object->symbol_count; i++) {
		const struct kld_symbol *symbol = &object->symbols[i];
		size_t offset = symbol->address - object->memory.address;

		if (unit_at(object, symbol) != 0)
			marks[count++] = (struct kld_keyed){ (uint32_t)offset,
				i };
	}
	kld_sort(marks, count);
	for (size_t i = 0; i < count; i++)
		reverse_units(object, &object->symbols[marks[i].index],
		    i + 1 < count ? marks[i + 1].key - marks[i].key : ~0U);
	kld_free(object, marks, room, sizeof(*marks));
	if (count == 0 && has_code(object))
		return kld_fail(object, KLD_ENOEXEC,
		    "it has no mapping symbols, which this CPU needs to put "
		    "code in its byte order; strip it only with -g");
	return 0;
}

#endif
