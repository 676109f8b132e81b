/*
 * PowerPC's position-independent code takes addresses from a table, .got2. The
 * assembler settles which word an instruction loads, and leaves no relocation,
 * so the instructions have to be read.
 *
 * A function calls the instruction that follows, to learn where it is. It adds
 * the distance from there to a base in the table, and keeps that base in r30.
 */
#include <string.h>

#include "lib/cli.h"
#include "module.h"

#define WORD_BYTES     4
#define BL_NEXT	       0x48000005U /* bl .+4 */
#define BCL_NEXT       0x429f0005U /* bcl 20, 31, .+4 */
#define LOAD_MASK      0xfc1f0000U
#define LOAD_BY_R30    0x801e0000U /* lwz rN, offset(r30) */
#define R_PPC_REL16_HA 252

/* The linker joins the tables of a module's objects, so there is only one. */
bool
holds_got2(const struct module *module, uint32_t section)
{
	return module->got2 == NULL && module->section_at[section] != NULL &&
	    strcmp(module->section_at[section]->name, ".got2") == 0;
}

bool
read_got2(struct module *module, uint32_t section,
    const struct elf_reloc *relocs, size_t count)
{
	const struct elf_section *table = &module->elf->sections[section];

	if (table->bytes == NULL)
		return true;
	module->got2 = module->section_at[section];
	module->got2_targets = ecalloc(table->size / WORD_BYTES + 1,
	    sizeof(struct section *));
	for (size_t i = 0; i < count; i++) {
		if (relocs[i].offset < table->size)
			module->got2_targets[relocs[i].offset / WORD_BYTES] =
			    target_of_reloc(module, &relocs[i]);
	}
	return true;
}

/* A distance is a word or two halves, of which the low one is enough. */
static bool
is_distance(const struct module *module, const struct elf_reloc *reloc)
{
	return target_of_reloc(module, reloc) == module->got2 &&
	    reloc->type != R_PPC_REL16_HA;
}

void
follow_got2(struct module *module, uint32_t section,
    const struct elf_reloc *relocs, size_t count)
{
	const struct elf *elf = module->elf;
	const struct elf_section *code = &elf->sections[section];
	uint64_t base = UINT32_MAX; /* beyond any table */
	size_t next = 0;

	for (uint64_t at = 0;
	     code->bytes != NULL && at + WORD_BYTES <= code->size;
	     at += WORD_BYTES) {
		uint64_t word = elf_number(elf, code->bytes + at, WORD_BYTES);
		uint64_t offset = base + (uint64_t)(int16_t)word;

		if ((word & LOAD_MASK) == LOAD_BY_R30 &&
		    offset < module->got2->size)
			add_reference(&module->graph,
			    module->section_at[section],
			    module->got2_targets[offset / WORD_BYTES]);
		if (word != BL_NEXT && word != BCL_NEXT)
			continue;
		while (next < count && !is_distance(module, &relocs[next]))
			next++;
		if (next == count)
			return;
		base = at + WORD_BYTES - relocs[next].offset +
		    elf->symbols[relocs[next].symbol].value +
		    (uint64_t)relocs[next].addend;
		next++;
	}
}
