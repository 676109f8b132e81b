/* Where each table keeps its addends, and so which encoding it gets. */
#include <string.h>

#include "lib/cli.h"
#include "draft.h"

enum { UNCLAIMED, CLAIMED, SHARED };

/* Whether the bytes in the file are those that relocations apply to. */
static bool
is_legible(const struct elf *elf, const struct elf_section *section)
{
	return !(section->flags & SHF_COMPRESSED) &&
	    !(elf->code_reversed && (section->flags & SHF_EXECINSTR));
}

static void
claim_fields(struct draft *draft, const struct part *table)
{
	struct part *home = &draft->parts[table->section.info];

	if (home->section.bytes == NULL ||
	    !is_legible(&draft->elf, &home->section))
		return;
	if (home->claims == NULL)
		home->claims = ecalloc(home->section.size, 1);
	for (size_t i = 0; i < table->reloc_count; i++) {
		const struct elf_reloc *reloc = &table->relocs[i];
		const struct reloc_type *type = target_type(draft->elf.target,
		    reloc->type);

		for (unsigned j = 0; type != NULL && j < type->size; j++) {
			unsigned char *claim = &home->claims[reloc->offset + j];

			*claim = *claim == UNCLAIMED ? CLAIMED : SHARED;
		}
	}
}

/* Whether the field is known, and no other relocation touches it. */
static bool
owns_field(const struct draft *draft, const struct part *table,
    const struct elf_reloc *reloc)
{
	const struct part *home = &draft->parts[table->section.info];
	const struct reloc_type *type = target_type(draft->elf.target,
	    reloc->type);

	if (type == NULL || type->size == 0)
		return type != NULL;
	return home->claims != NULL &&
	    memchr(home->claims + reloc->offset, SHARED, type->size) == NULL;
}

/* An addend fits if it reads back whole, not just in the bits that count. */
static bool
fits(const struct target *target, const struct part *home,
    const struct elf_reloc *reloc)
{
	unsigned char field[2 * sizeof(uint64_t)];
	size_t size = target_type(target, reloc->type)->size;

	if (size == 0)
		return reloc->addend == 0;
	memcpy(field, home->section.bytes + reloc->offset, size);
	target->put_addend(reloc->type, field, reloc->addend);
	return target->get_addend(reloc->type, field) == reloc->addend;
}

static bool
can_move_addends(const struct draft *draft, const struct part *table)
{
	const struct part *home = &draft->parts[table->section.info];

	for (size_t i = 0; i < table->reloc_count; i++) {
		const struct elf_reloc *reloc = &table->relocs[i];

		if (!owns_field(draft, table, reloc) ||
		    target_type(draft->elf.target, reloc->type)->pins_addend ||
		    (!reloc->implicit && !fits(draft->elf.target, home, reloc)))
			return false;
	}
	return true;
}

static bool
wants_implicit(const struct draft *draft, const struct part *table)
{
	uint64_t flags = draft->parts[table->section.info].section.flags;

	if (draft->options->relocs != PACK_REL_DATA)
		return draft->options->relocs == PACK_CREL;
	return draft->elf.target->prefers_rel ||
	    (flags & (SHF_ALLOC | SHF_EXECINSTR)) == SHF_ALLOC;
}

static void
put_addend(struct draft *draft, const struct part *table,
    const struct elf_reloc *reloc, int64_t addend)
{
	const struct target *target = draft->elf.target;
	struct part *home = &draft->parts[table->section.info];

	if (target_type(target, reloc->type)->size != 0)
		target->put_addend(reloc->type,
		    edit_bytes(home) + reloc->offset, addend);
}

/*
 * Where the ABI has REL, GNU ld reads only the field, even beside RELA. But
 * for the types of the GOT it adds the two.
 */
static void
fill_for_linker(struct draft *draft, const struct part *table,
    const struct elf_reloc *reloc)
{
	const struct target *target = draft->elf.target;
	const struct part *home = &draft->parts[table->section.info];
	bool owned = owns_field(draft, table, reloc);

	if (owned && target_type(target, reloc->type)->uses_got)
		put_addend(draft, table, reloc, 0);
	else if (owned && fits(target, home, reloc))
		put_addend(draft, table, reloc, reloc->addend);
	else if (home->section.flags & SHF_ALLOC)
		draft->misleads_linker = true;
}

/*
 * Where a field is added to the entry's addend, it keeps its part of the sum.
 */
static bool
share_with_field(const struct draft *draft, const struct part *table,
    struct elf_reloc *reloc)
{
	const struct target *target = draft->elf.target;
	const struct reloc_type *type = target_type(target, reloc->type);
	const struct elf_section *home =
	    &draft->parts[table->section.info].section;

	if (!target->adds_fields || table->implicit || type == NULL ||
	    !type->is_data || type->size == 0 || !is_legible(&draft->elf, home))
		return false;
	reloc->addend = (int32_t)(reloc->addend -
	    target->get_addend(reloc->type, home->bytes + reloc->offset));
	return true;
}

/*
 * Beside an explicit addend, a field is cleared if it held the addend, or if
 * the loader could take it for the bias that LLVM leaves there.
 */
static bool
fill_field(struct draft *draft, const struct part *table,
    const struct elf_reloc *reloc)
{
	const struct target *target = draft->elf.target;
	bool biased = !table->implicit &&
	    target_type(target, reloc->type) != NULL &&
	    target->may_omit_bias(reloc->type);

	if (biased && !owns_field(draft, table, reloc))
		return refuse(draft, table->section.name,
		    "has a branch or load whose field cannot be cleared, "
		    "so its addend would be ambiguous; build it with REL");
	if (biased || table->implicit != reloc->implicit)
		put_addend(draft, table, reloc,
		    table->implicit ? reloc->addend : 0);
	if (table->section.type == SHT_RELA && target->prefers_rel)
		fill_for_linker(draft, table, reloc);
	return true;
}

/* Debuggers misread CREL, so a table that does not load is left as it is. */
static void
choose_encoding(const struct draft *draft, struct part *table)
{
	bool crel = draft->options->relocs == PACK_CREL;
	bool was_implicit = table->reloc_count != 0 ?
	    table->relocs->implicit :
	    table->section.type == SHT_REL;

	table->implicit = was_implicit;
	if (crel && !is_loaded_table(draft, table))
		return;
	if (wants_implicit(draft, table) != was_implicit &&
	    can_move_addends(draft, table))
		table->implicit = !was_implicit;
	if (crel)
		table->section.type = SHT_CREL;
	else
		table->section.type = table->implicit ? SHT_REL : SHT_RELA;
}

/* Afterwards each table has its new type, and the fields agree with it. */
bool
choose_encodings(struct draft *draft)
{
	struct part *part, *end = draft->parts + draft->part_count;

	for (part = draft->parts; part != end; part++) {
		if (elf_holds_relocs(&part->section))
			claim_fields(draft, part);
	}
	for (part = draft->parts; part != end; part++) {
		if (elf_holds_relocs(&part->section))
			choose_encoding(draft, part);
		for (size_t i = 0; i < part->reloc_count; i++) {
			if (!share_with_field(draft, part, &part->relocs[i]) &&
			    !fill_field(draft, part, &part->relocs[i]))
				return false;
		}
	}
	return true;
}
