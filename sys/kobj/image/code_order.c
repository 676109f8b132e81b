/*
 * Some CPUs fetch instructions in another byte order than data. Relocating
 * works on the order of data, so code is reversed as the very last step, and
 * also as the first if the file already has it in the CPU's order. Mapping
 * symbols tell instructions from the data among them. They also guide a search
 * for instructions that the CPU lacks.
 */
#include "image.h"

struct marks {
	const struct kld_image *image;
	const struct kld_symbols *symbols;
	struct kld_keyed *list; /* mapping symbols and functions, by place */
	size_t count;
};

/* The size of the units from a mapping symbol on, or 0 for another symbol. */
static unsigned
unit_at(const struct marks *marks, uint32_t index)
{
	const struct kld_symbols *symbols = marks->symbols;

	if (ELF_ST_BIND(symbols->all[index].info) != STB_LOCAL)
		return 0;
	return cpu_mapped_unit(kld_symbol_name(symbols, index));
}

/* A symbol's offset in its section, without the bit of an instruction set. */
static kld_addr_t
offset_of(const struct kld_symbol *symbol)
{
	return symbol->value & ~(kld_addr_t)(symbol->flags & CPU_MODE_BIT);
}

/* Mapping symbols are listed first, so they precede a function at one place. */
static void
list_marks(struct marks *marks, bool functions)
{
	const struct kld_image *image = marks->image;

	for (uint32_t i = 1; i < marks->symbols->count; i++) {
		const struct kld_symbol *symbol = &marks->symbols->all[i];
		const struct kld_chunk *chunk = &image->chunks[symbol->section];
		bool mapping = unit_at(marks, i) != 0;
		kld_addr_t start = 0;

		if (!kld_is_text(chunk->segment) ||
		    offset_of(symbol) >= chunk->size ||
		    (functions ? mapping || !(symbol->flags & KLD_FUNCTION) ||
				*kld_symbol_name(marks->symbols, i) == '\0' :
				 !mapping))
			continue;
		if (chunk->segment == KLD_INIT_TEXT)
			start = KLD_CEILING;
		start += chunk->address -
		    image->mapping->pages[chunk->segment].address;
		marks->list[marks->count++] = (struct kld_keyed){
			(uint32_t)(start + offset_of(symbol)), i
		};
	}
}

static bool
refuse_unmapped(const struct kld_image *image, const char *what)
{
	return KLD_FAIL(image->context, KLD_CAUSE_SYMBOL, what,
	    "%s has no mapping symbols, which this CPU needs to put code in "
	    "its byte order; strip and link objects only with -g or -S",
	    what);
}

/* Reverse from a mapping symbol to an offset in its section. */
static void
reverse_units(const struct marks *marks, uint32_t index, size_t end)
{
	const struct kld_symbol *symbol = &marks->symbols->all[index];
	unsigned char *bytes = symbol->value +
	    kld_chunk_bytes(marks->image,
		&marks->image->chunks[symbol->section]);
	size_t size = end - symbol->value;
	unsigned unit = unit_at(marks, index);

	for (; unit == 4 && size >= 4; bytes += 4, size -= 4)
		KLD_STORE(32, bytes, KLD_LOAD(32, bytes, true), false);
	for (; unit == 2 && size >= 2; bytes += 2, size -= 2)
		KLD_STORE(16, bytes, KLD_LOAD(16, bytes, true), false);
}

/*
 * An assembler marks the start of every section and of every run of code. So
 * symbols were lost if a function lies where none says that it is code of its
 * own instruction set.
 */
static bool
reverse_all(const struct marks *marks, uint32_t *sections_seen)
{
	const struct kld_symbol *all = marks->symbols->all;
	uint32_t open = 0;

	for (size_t i = 0; i <= marks->count; i++) {
		uint32_t index = i < marks->count ? marks->list[i].index : 0;
		const struct kld_symbol *symbol = &all[index];
		bool same_section = open &&
		    symbol->section == all[open].section;

		if (index != 0 && unit_at(marks, index) == 0) {
			if (!same_section ||
			    unit_at(marks, open) !=
				(symbol->value & CPU_MODE_BIT ? 2U : 4U))
				return refuse_unmapped(marks->image,
				    kld_symbol_name(marks->symbols, index));
			continue;
		}
		if (open != 0)
			reverse_units(marks, open,
			    same_section ?
				symbol->value :
				marks->image->chunks[all[open].section].size);
		*sections_seen += index != 0 && !same_section;
		open = index;
	}
	return true;
}

static struct marks
make_room_for_marks(const struct kld_image *image,
    const struct kld_symbols *symbols)
{
	return (struct marks){ image, symbols,
		kld_alloc(image->context, image->scratch,
		    2 * (size_t)symbols->count, sizeof(struct kld_keyed)),
		0 };
}

KLD_STAGE bool
kld_reverse_code(const struct kld_image *image,
    const struct kld_symbols *symbols)
{
	struct marks marks = make_room_for_marks(image, symbols);
	uint32_t seen = 0, wanted = 0;

	if (marks.list == NULL)
		return false;
	list_marks(&marks, false);
	list_marks(&marks, true);
	kld_sort(marks.list, marks.count);
	if (!reverse_all(&marks, &seen))
		return false;
	for (uint32_t i = 0; i < image->chunk_count; i++)
		wanted += kld_is_text(image->chunks[i].segment) &&
		    image->chunks[i].size != 0;
	return seen == wanted ||
	    refuse_unmapped(image, "a section of its text");
}

static bool
vet_run(const struct kld_image *image, const struct kld_input *input,
    uint32_t section, size_t start, size_t end)
{
	const struct kld_chunk *chunk KLD_UNUSED = &image->chunks[section];

	for (size_t offset = start; offset + CPU_VETTED_UNIT <= end;
	     offset += CPU_VETTED_UNIT) {
		const char *reason = cpu_vet(
		    kld_chunk_bytes(image, chunk) + offset);

		if (reason != NULL)
			return KLD_FAIL(image->context, KLD_CAUSE_WRONG_ABI,
			    kld_section_name(input, section), "%s+0x%lx: %s",
			    kld_section_name(input, section),
			    (unsigned long)offset, reason);
	}
	return true;
}

KLD_STAGE bool
kld_vet_code(const struct kld_image *image, const struct kld_input *input)
{
	struct marks marks = make_room_for_marks(image, &input->symbols);
	const struct kld_symbol *all = input->symbols.all;

	if (marks.list == NULL)
		return false;
	list_marks(&marks, false);
	kld_sort(marks.list, marks.count);
	for (uint32_t i = 1; marks.count == 0 && i < input->section_count;
	     i++) {
		if (kld_is_text(image->chunks[i].segment) &&
		    !vet_run(image, input, i, 0, image->chunks[i].size))
			return false;
	}
	for (size_t i = 0; i < marks.count; i++) {
		const struct kld_symbol *mark = &all[marks.list[i].index];
		const struct kld_symbol *next =
		    &all[i + 1 < marks.count ? marks.list[i + 1].index : 0];

		if (unit_at(&marks, marks.list[i].index) == CPU_VETTED_UNIT &&
		    !vet_run(image, input, mark->section, mark->value,
			next->section == mark->section ?
			    next->value :
			    image->chunks[mark->section].size))
			return false;
	}
	return true;
}
