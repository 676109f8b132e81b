/*
 * The order of the symbol table. CREL stores the difference between one
 * relocation's symbol and the next's, in one byte if it is within 64. So the
 * symbols in use are gathered where the locals meet the globals: the busiest
 * nearest, and the others by first use.
 */
#include "lib/cli.h"
#include "draft.h"

/* Found by trial on the modules of Linux. */
#define BUSY_SYMBOLS 64U
#define BUSY_USES    4U

/* Whether the locals come first, and all that names a symbol is understood. */
static bool
may_renumber(const struct draft *draft)
{
	const struct elf *elf = &draft->elf;
	uint32_t first_global = elf->sections[elf->symbol_table].info;

	for (uint32_t i = 1; i < elf->symbol_count; i++) {
		if ((ELF_ST_BIND(elf->symbols[i].info) == STB_LOCAL) !=
		    (i < first_global))
			return false;
	}
	for (uint32_t i = 1; i < elf->section_count; i++) {
		const struct elf_section *section = &draft->parts[i].section;

		if (section->link == elf->symbol_table &&
		    !elf_holds_relocs(section) && section->type != SHT_GROUP &&
		    section->type != SHT_SYMTAB_SHNDX &&
		    section->type != SHT_LLVM_ADDRSIG &&
		    section->type != SHT_LLVM_PROFILE)
			return false;
	}
	return true;
}

/* Some CPUs have kinds of COMMON with special indices of their own. */
static bool
may_be_common(const struct elf_symbol *symbol)
{
	return symbol->special != SHN_UNDEF && symbol->special != SHN_ABS;
}

/*
 * Symbols whose place has a meaning stay among the unused. COMMON storage is
 * laid out in their order, the last mapping symbol at an address decides, and
 * a local belongs to the source file whose symbol came before it.
 */
static bool *
find_movable(const struct elf *elf)
{
	bool *movable = ecalloc(elf->symbol_count, sizeof(*movable));
	bool in_last_file = true;

	for (uint32_t i = elf->symbol_count - 1; i > 0; i--) {
		const struct elf_symbol *symbol = &elf->symbols[i];
		unsigned type = ELF_ST_TYPE(symbol->info);

		in_last_file &= type != STT_FILE;
		movable[i] = !may_be_common(symbol) && symbol->name[0] != '$' &&
		    (in_last_file || type == STT_SECTION);
	}
	return movable;
}

/* Count how often each symbol follows another, and list them by first use. */
static void
note_uses(const struct draft *draft, size_t *uses,
    struct numbering *by_first_use)
{
	bool *movable = find_movable(&draft->elf);

	for (uint32_t i = 1; i < draft->part_count; i++) {
		const struct part *table = &draft->parts[i];
		uint32_t last = 0;

		if (table->section.type != SHT_CREL)
			continue;
		for (size_t j = 0; j < table->reloc_count; j++) {
			uint32_t symbol = table->relocs[j].symbol;

			if (movable[symbol] && symbol != last) {
				uses[symbol]++;
				append_once(by_first_use, symbol);
			}
			last = symbol;
		}
	}
	free(movable);
}

/* The movable symbols that are in use: the busiest, then by first use. */
static struct numbering
rank_used(const struct draft *draft)
{
	uint32_t count = draft->elf.symbol_count;
	struct numbering used = new_numbering(count),
			 ranked = new_numbering(count);
	size_t *uses = ecalloc(count, sizeof(*uses));

	note_uses(draft, uses, &used);
	for (unsigned round = 0; round < BUSY_SYMBOLS; round++) {
		uint32_t busiest = 0;

		for (uint32_t i = 1; i < used.count; i++) {
			if (uses[used.old[i]] > uses[busiest])
				busiest = used.old[i];
		}
		if (uses[busiest] < BUSY_USES)
			break;
		append_once(&ranked, busiest);
		uses[busiest] = 0;
	}
	for (uint32_t i = 1; i < used.count; i++)
		append_once(&ranked, used.old[i]);
	free(uses);
	free_numbering(&used);
	return ranked;
}

static void
gather_used(struct draft *draft)
{
	const struct elf *elf = &draft->elf;
	uint32_t first_global = elf->sections[elf->symbol_table].info;
	struct numbering used = rank_used(draft);

	for (uint32_t i = 1; i < first_global && i < elf->symbol_count; i++) {
		if (used.new[i] == 0)
			append_once(&draft->symbols, i);
	}
	for (uint32_t i = used.count - 1; i > 0; i--) {
		if (used.old[i] < first_global)
			append_once(&draft->symbols, used.old[i]);
	}
	for (uint32_t i = 1; i < used.count; i++)
		append_once(&draft->symbols, used.old[i]);
	free_numbering(&used);
}

/* The other encodings gain nothing from a new order. */
void
order_symbols(struct draft *draft)
{
	if (draft->options->relocs == PACK_CREL && may_renumber(draft))
		gather_used(draft);
	for (uint32_t i = 1; i < draft->elf.symbol_count; i++)
		append_once(&draft->symbols, i);
}
