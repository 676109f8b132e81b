/*
 * What a kernel's text leaves in doubt about the symbols that a module uses.
 *
 * On ARM the address of a Thumb function is odd, but nm prints it as even. Nor
 * does nm tell a function from a label or a constant in the text, which keep
 * their addresses. Only a symbol that the module branches to is surely code.
 */
#include <kobj/features.h>

#include "lib/cli.h"
#include "link.h"

#define MOST_NAMED 10
#define IN_GROUP   0x200U /* SHF_GROUP */

enum { UNKNOWN = 0, ARM_CODE = 'a', THUMB_CODE = 't', DATA = 'd' };

/* NULL unless the kernel may supply the module's symbol. */
static struct kernel_symbol *
import_for(struct kernel *kernel, const struct elf *module, uint32_t index)
{
	const struct elf_symbol *symbol = &module->symbols[index];
	unsigned binding = ELF_ST_BIND(symbol->info);
	bool may_yield = symbol->other % 4 == 0 &&
	    (binding != STB_GLOBAL ||
		(module->sections[symbol->section].flags & IN_GROUP));

	if (binding == STB_LOCAL || (symbol->section != 0 && !may_yield))
		return NULL;
	return (struct kernel_symbol *)kld_lookup(&kernel->table, symbol->name);
}

static bool
note_uses_in(struct kernel *kernel, const struct elf *module, uint32_t table)
{
	struct elf_reloc *relocs;
	size_t count;

	if (!elf_read_relocs(module, table, &relocs, &count))
		return false;
	for (size_t i = 0; i < count; i++) {
		const struct reloc_type *type = target_type(module->target,
		    relocs[i].type);
		struct kernel_symbol *symbol = import_for(kernel, module,
		    relocs[i].symbol);

		if (symbol != NULL && type != NULL && type->size != 0) {
			symbol->used = true;
			symbol->called |= type->branch;
		}
	}
	free(relocs);
	return true;
}

static bool
note_uses(struct kernel *kernel, struct elf *module)
{
	if (module->symbols == NULL && !elf_read_symbols(module))
		return false;
	for (uint32_t i = 1; i < module->section_count; i++) {
		const struct elf_section *table = &module->sections[i];

		if (elf_holds_relocs(table) &&
		    table->info < module->section_count &&
		    (module->sections[table->info].flags & SHF_ALLOC) &&
		    !note_uses_in(kernel, module, i))
			return false;
	}
	return true;
}

static int
by_address(const void *one, const void *other)
{
	const struct mapping *a = one, *b = other;

	return (a->address > b->address) - (a->address < b->address);
}

/* Mapping symbols that disagree about one address say nothing. */
static void
sort_mappings(struct kernel *kernel)
{
	struct mapping *all = kernel->mappings;

	qsort(all, kernel->mapping_count, sizeof(*all), by_address);
	for (size_t i = 1; i < kernel->mapping_count; i++) {
		if (all[i].address == all[i - 1].address &&
		    all[i].contents != all[i - 1].contents)
			all[i].contents = UNKNOWN;
	}
}

static int
contents_at(const struct kernel *kernel, kld_addr_t address)
{
	size_t low = 0, high = kernel->mapping_count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (kernel->mappings[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low == 0 ? UNKNOWN : kernel->mappings[low - 1].contents;
}

/*
 * Text that has the low bit of one function has that of all. An odd address
 * alone is no sign of this, since it may be a string's.
 */
static bool
keeps_thumb_bits(const struct kernel *kernel)
{
	bool any = false;

	for (size_t i = 0; i < kernel->count; i++) {
		const struct kernel_symbol *symbol = &kernel->symbols[i];

		if (symbol->called && symbol->definition.address % 4 == 2)
			return false;
		any |= symbol->called && symbol->definition.address % 2 != 0;
	}
	return any;
}

static int
contents_of(const struct kernel *kernel, const struct kernel_symbol *symbol,
    unsigned features, enum kernel_isa isa)
{
	kld_addr_t address = symbol->definition.address;
	int contents = contents_at(kernel, address);

	if (isa == ISA_THUMB && (symbol->called || contents != DATA))
		return THUMB_CODE;
	if (!symbol->called)
		return contents == THUMB_CODE ? UNKNOWN : contents;
	if ((features & KLD_ARM_THUMB_ONLY) || address % 4 == 2)
		return THUMB_CODE;
	return contents == DATA ? UNKNOWN : contents;
}

static void
settle_modes(struct kernel *kernel, unsigned features, enum kernel_isa isa)
{
	if (isa == ISA_UNSTATED && keeps_thumb_bits(kernel))
		return;
	sort_mappings(kernel);
	for (size_t i = 0; i < kernel->count; i++) {
		struct kernel_symbol *symbol = &kernel->symbols[i];
		struct kld_definition *definition = &symbol->definition;
		int contents;

		if (!symbol->used || definition->address % 2 != 0 ||
		    !(symbol->called || (definition->flags & KLD_FUNCTION)))
			continue;
		contents = contents_of(kernel, symbol, features, isa);
		if (contents == ARM_CODE || contents == THUMB_CODE)
			definition->flags |= KLD_FUNCTION;
		definition->address |= contents == THUMB_CODE;
		symbol->mode_unknown = contents == UNKNOWN;
	}
}

static bool
is_ambiguous(const struct kernel_symbol *symbol)
{
	return symbol->used && symbol->ambiguous;
}

static bool
lacks_mode(const struct kernel_symbol *symbol)
{
	return symbol->mode_unknown;
}

/* The line names the first few symbols that match, and is left open. */
static size_t
list(const struct kernel *kernel, bool (*match)(const struct kernel_symbol *),
    const char *lead)
{
	size_t count = 0;

	for (size_t i = 0; i < kernel->count; i++) {
		if (!match(&kernel->symbols[i]) || count++ >= MOST_NAMED)
			continue;
		if (count == 1)
			fprintf(stderr, "kobj: %s: %s: ", kernel->path, lead);
		else
			fputs(", ", stderr);
		quote_name(kernel->symbols[i].definition.node.name);
	}
	if (count != 0)
		fprintf(stderr, "%s (%zu in all)\n",
		    count > MOST_NAMED ? ", ..." : "", count);
	return count;
}

bool
kernel_settle(struct kernel *kernel, struct elf *module, unsigned features,
    enum kernel_isa isa)
{
	bool has_modes = kernel->is_text && module->target->mode_bit != 0 &&
	    (features & KLD_ARM_THUMB) && isa != ISA_ARM;

	/* The loader says best why a file is no module. */
	if ((!has_modes && !kernel->any_ambiguous) || module->type != ET_REL ||
	    module->symbol_table == 0)
		return true;
	if (!note_uses(kernel, module))
		return false;
	if (has_modes)
		settle_modes(kernel, features, isa);
	return list(kernel, is_ambiguous,
		   "more than one address is given to") == 0;
}

bool
kernel_report_modes(const struct kernel *kernel, bool is_warning)
{
	if (!kernel->is_text ||
	    list(kernel, lacks_mode,
		is_warning ? "warning: taken for ARM code, but may be Thumb" :
			     "the text does not say which of these are Thumb "
			     "functions") == 0)
		return true;
	warnx("name the kernel's ELF file; or give --kernel-isa arm if none of "
	      "them is a Thumb function, or --kernel-isa thumb if all are");
	return is_warning;
}
