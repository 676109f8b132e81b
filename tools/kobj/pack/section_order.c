/* The order of the section table. */
#include <string.h>

#include "lib/cli.h"
#include "draft.h"

/* Loaders group or sort these by their type. */
static bool
must_keep_type(const struct elf_section *section)
{
	return (section->flags & SHF_LINK_ORDER) ||
	    strncmp(section->name, ".ctors", 6) == 0 ||
	    strncmp(section->name, ".dtors", 6) == 0;
}

/*
 * Loaders put sections without contents last, so those before others get some.
 */
static bool
fill_early_bss(struct draft *draft, const uint32_t *sequence,
    const unsigned char *segments)
{
	bool contents_follow[KLD_SEGMENTS] = { false };
	uint64_t room = KLD_MAX_MEMORY_SIZE;
	size_t count = 0;

	while (sequence[count] != 0)
		count++;
	while (count-- > 0) {
		uint32_t index = sequence[count];
		struct elf_section *section = &draft->parts[index].section;

		if (section->type != SHT_NOBITS) {
			contents_follow[segments[index]] = true;
		} else if (contents_follow[segments[index]]) {
			if (must_keep_type(section))
				return refuse(draft, section->name,
				    "has no contents, and must come last in the order");
			if (section->size > room)
				return refuse(draft, section->name,
				    "is past the limit of a module's size");
			room -= section->size;
			section->type = SHT_PROGBITS;
		}
	}
	return true;
}

/* A group must come before its members. */
static bool
follow_order(struct draft *draft)
{
	unsigned char *segments = ecalloc(draft->part_count, 1);
	uint32_t *sequence = elf_arrange(&draft->elf, draft->options->order,
	    segments);
	bool followed = sequence != NULL &&
	    fill_early_bss(draft, sequence, segments);

	for (uint32_t i = 1; i < draft->part_count; i++) {
		if (draft->parts[i].section.type == SHT_GROUP)
			append_once(&draft->sections, i);
	}
	for (size_t i = 0; followed && sequence[i] != 0; i++)
		append_once(&draft->sections, sequence[i]);
	free(sequence);
	free(segments);
	return followed;
}

/* An order can move a symbol's section past what a symbol's record holds. */
static void
add_long_indices(struct draft *draft)
{
	const struct elf *elf = &draft->elf;

	for (uint32_t i = 1; !draft->long_indices && i < elf->symbol_count;
	     i++) {
		if (draft->sections.new[elf->symbols[i].section] <
		    SHN_LORESERVE)
			continue;
		draft->long_indices = draft->part_count++;
		draft->parts[draft->long_indices].section =
		    (struct elf_section){ .name = ".symtab_shndx",
			    .type = SHT_SYMTAB_SHNDX,
			    .link = elf->symbol_table,
			    .align = INDEX_SIZE,
			    .entry_size = INDEX_SIZE };
		append_once(&draft->sections, draft->long_indices);
	}
}

/* Relocation tables keep their order, which is that of stubs and GOT slots. */
bool
order_sections(struct draft *draft)
{
	if (draft->options->order != NULL && !follow_order(draft))
		return false;
	for (uint32_t i = 1; i < draft->part_count; i++)
		append_once(&draft->sections, i);
	add_long_indices(draft);
	return true;
}
