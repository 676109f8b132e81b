/*
 * The new contents of each section that holds indices of symbols or sections.
 */
#include "lib/cli.h"
#include "draft.h"

#define ULEB_MORE     0x80U
#define LONGEST_INDEX 5U /* of 32 bits, as a ULEB128 */

static bool
write_records(const struct draft *draft, struct part *table)
{
	const struct record_writer *writer = draft->elf.target->writer;
	size_t each = table->implicit ? writer->rel_size : writer->rela_size;
	unsigned char *bytes;

	if (table->reloc_count > KLD_MAX_FILE_SIZE / each)
		return refuse_size(draft);
	bytes = replace_bytes(table, table->reloc_count * each);
	table->section.entry_size = each;
	table->section.align = draft->elf.target->word_size;
	for (size_t i = 0; i < table->reloc_count; i++) {
		if (table->relocs[i].type > writer->last_type)
			return refuse(draft, table->section.name,
			    "has a type of relocation that only CREL can hold");
		writer->put_reloc(bytes + i * each, &table->relocs[i],
		    !table->implicit);
	}
	return true;
}

static bool
write_relocs(const struct draft *draft, struct part *table)
{
	const struct record_writer *writer = draft->elf.target->writer;
	struct elf_reloc *relocs = table->relocs;
	size_t count = table->reloc_count, size;

	for (size_t i = 0; i < count; i++)
		relocs[i].symbol = draft->symbols.new[relocs[i].symbol];
	if (table->section.type != SHT_CREL)
		return write_records(draft, table);
	table->section.entry_size = table->section.align = 1;
	size = writer->put_crel(NULL, relocs, count, !table->implicit);
	writer->put_crel(replace_bytes(table, size), relocs, count,
	    !table->implicit);
	return true;
}

static void
write_symbols(const struct draft *draft, struct part *table)
{
	const struct elf *elf = &draft->elf;
	const struct record_writer *writer = elf->target->writer;
	unsigned char *bytes = replace_bytes(table,
	    elf->symbol_count * writer->symbol_size);
	unsigned char *long_indices = NULL;

	if (draft->long_indices != 0)
		long_indices = replace_bytes(&draft->parts[draft->long_indices],
		    (size_t)elf->symbol_count * INDEX_SIZE);
	for (size_t i = 1; i < elf->symbol_count; i++) {
		const struct elf_symbol *symbol =
		    &elf->symbols[draft->symbols.old[i]];
		uint32_t section = draft->sections.new[symbol->section];

		if (section >= SHN_LORESERVE) {
			elf_put_number(elf, long_indices + i * INDEX_SIZE,
			    INDEX_SIZE, section);
			section = SHN_XINDEX;
		}
		writer->put_symbol(bytes + i * writer->symbol_size, symbol,
		    section != 0 ? section : symbol->special);
	}
}

/* Flags, then the members. */
static void
write_group(const struct draft *draft, struct part *group)
{
	const struct elf *elf = &draft->elf;

	group->section.info = draft->symbols.new[group->section.info];
	for (size_t at = INDEX_SIZE; at < group->section.size;
	     at += INDEX_SIZE) {
		unsigned char *member = edit_bytes(group) + at;

		elf_put_number(elf, member, INDEX_SIZE,
		    draft->sections.new[elf_number(elf, member, INDEX_SIZE)]);
	}
}

/* The symbols whose addresses are significant, each as a ULEB128. */
static bool
write_significant(const struct draft *draft, struct part *table)
{
	const struct elf_section old = table->section;
	unsigned char *bytes = replace_bytes(table, old.size * LONGEST_INDEX);
	uint64_t index = 0;
	unsigned bits = 0;

	table->section.size = 0;
	for (size_t i = 0; i < old.size; i++) {
		index |= (uint64_t)(old.bytes[i] % ULEB_MORE) << bits;
		bits += 7;
		if (index >= draft->elf.symbol_count ||
		    bits > 7 * LONGEST_INDEX)
			break;
		if (old.bytes[i] & ULEB_MORE)
			continue;
		table->section.size +=
		    draft->elf.target->writer->put_uleb(bytes +
			    table->section.size,
			draft->symbols.new[index]);
		index = bits = 0;
	}
	return bits == 0 ||
	    refuse(draft, old.name, "names a symbol that does not exist");
}

static bool
write_table(const struct draft *draft, struct part *part)
{
	if (elf_holds_relocs(&part->section))
		return write_relocs(draft, part);
	if (part->section.type == SHT_SYMTAB)
		write_symbols(draft, part);
	else if (part->section.type == SHT_GROUP)
		write_group(draft, part);
	/* A tool that did not understand the table has cleared its link. */
	else if (part->section.type == SHT_LLVM_ADDRSIG &&
	    part->section.link != 0)
		return write_significant(draft, part);
	return true;
}

bool
write_tables(struct draft *draft)
{
	for (uint32_t i = 1; i < draft->part_count; i++) {
		if (!write_table(draft, &draft->parts[i]))
			return false;
	}
	return true;
}
