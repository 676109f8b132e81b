/*
 * The new symbol table: anchors, marks and any locals that are kept; then the
 * symbols that the loader must bind; then the other exports. A relocation
 * against a symbol of the module's own is made one against its part's anchor.
 */
#include <string.h>

#include "lib/cli.h"
#include "prelink.h"

#define INFO(binding, type) (unsigned char)((binding) << 4 | (type))

/* Other loaders stop at this symbol, and print its name. */
#define GUARD_NAME "prelinked-for-kobj"

uint32_t
append_symbol(struct prelink *job, struct elf_symbol symbol, size_t name_length)
{
	if (job->symbol_count == job->symbol_room) {
		job->symbol_room = 2 * job->symbol_room + 16;
		job->symbols = ereallocarray(job->symbols, job->symbol_room,
		    sizeof(*job->symbols));
	}
	/* A table that is too large is refused when the file is written. */
	if (name_length != 0 && job->names.size < KLD_MAX_FILE_SIZE) {
		symbol.name_offset = (uint32_t)append(&job->names, symbol.name,
		    name_length);
		append(&job->names, NULL, 1);
	}
	job->symbols[job->symbol_count] = symbol;
	return job->symbol_count++;
}

/* The loader reads a COMDAT definition's right to yield from its binding. */
static struct elf_symbol
translate(const struct prelink *job, const struct survey_symbol *old)
{
	const struct kld_symbol *symbol = &old->symbol;
	const struct home *home = &job->homes[symbol->section];
	unsigned binding = ELF_ST_BIND(symbol->info);
	bool undefined = symbol->flags & KLD_UNDEFINED;

	if (binding == STB_GLOBAL && (symbol->flags & KLD_WEAK))
		binding = STB_WEAK;
	return (struct elf_symbol){ old->name,
		undefined ? 0 : symbol->value + home->offset,
		undefined ? kld_hash(old->name) : symbol->size,
		.section = home->part,
		.special = undefined ? SHN_UNDEF : SHN_ABS,
		.info = INFO(binding,
		    symbol->flags & KLD_FUNCTION ? STT_FUNC :
						   ELF_ST_TYPE(symbol->info)),
		.other = symbol->other };
}

static uint32_t
add_local(struct prelink *job, const struct survey_symbol *old, bool named)
{
	struct elf_symbol symbol = translate(job, old);

	symbol.info = INFO(STB_LOCAL, ELF_ST_TYPE(symbol.info));
	return append_symbol(job, symbol, named ? strlen(old->name) : 0);
}

/* A function has an instruction set, and a stub may lead to it. */
static uint32_t
anchor_for(struct prelink *job, const struct kld_symbol *symbol,
    uint64_t *addend)
{
	const struct home *home = &job->homes[symbol->section];
	unsigned mode_bit = job->elf->target->mode_bit;
	bool function = symbol->flags & KLD_FUNCTION;
	uint64_t mode = function ? symbol->value & mode_bit : 0;
	uint32_t *anchor =
	    &job->parts[home->part - 1].anchors[function + (mode != 0)];

	if (*anchor == 0)
		*anchor = append_symbol(job,
		    (struct elf_symbol){ .value = mode,
			.section = home->part,
			.info = function ? STT_FUNC : STT_NOTYPE },
		    0);
	*addend += home->offset + symbol->value - mode;
	return *anchor;
}

/* A symbol that the loader binds has its index only after add_globals(). */
uint32_t
symbol_for(struct prelink *job, uint32_t old, bool exactly, uint64_t *addend)
{
	const struct survey_symbol *symbol = &job->survey.symbols[old];
	uint32_t *new = &job->new_symbols[old];

	if (symbol->binding == SURVEY_OWN && !exactly &&
	    !(symbol->symbol.flags & KLD_BY_STUB))
		return anchor_for(job, &symbol->symbol, addend);
	if (symbol->binding != SURVEY_OPEN && *new == 0 && old != 0)
		*new = add_local(job, symbol, false);
	return *new;
}

static bool
names_a_place(const struct survey_symbol *old)
{
	return ELF_ST_TYPE(old->symbol.info) <= STT_FUNC &&
	    strncmp(old->name, ".L", 2) != 0 && old->name[0] != '$' &&
	    old->name[0] != '\0';
}

/* An anchor for each function's mode lets the loader see what the CPU needs. */
void
add_locals(struct prelink *job)
{
	for (size_t i = 1; i < job->survey.symbol_count; i++) {
		const struct survey_symbol *old = &job->survey.symbols[i];
		unsigned flags = old->symbol.flags;
		uint64_t unused = 0;

		if (old->binding != SURVEY_OWN || (flags & KLD_NOT_LOADED))
			continue;
		if (job->elf->target->mode_bit != 0 && (flags & KLD_FUNCTION))
			anchor_for(job, &old->symbol, &unused);
		if (old->is_mapping ||
		    (job->keeps_symbols && !(flags & KLD_EXPORTED) &&
			names_a_place(old)))
			add_local(job, old, true);
	}
}

static uint32_t
add_global(struct prelink *job, size_t old)
{
	const struct survey_symbol *symbol = &job->survey.symbols[old];

	return append_symbol(job, translate(job, symbol), strlen(symbol->name));
}

static void
add_if_open(struct prelink *job, uint32_t old)
{
	if (job->survey.symbols[old].binding == SURVEY_OPEN &&
	    job->new_symbols[old] == 0)
		job->new_symbols[old] = add_global(job, old);
}

/* An import that no relocation uses is left out. */
void
add_globals(struct prelink *job)
{
	const struct survey *survey = &job->survey;

	job->first_global = job->symbol_count;
	for (size_t i = 0; i < survey->site_count; i++) {
		add_if_open(job, survey->sites[i].symbol);
		add_if_open(job, survey->sites[i].subtrahend);
	}
	job->bound_count = job->symbol_count;
}

/* A loader that is short of RAM leaves these, and their names, in the file. */
void
add_exports(struct prelink *job)
{
	const struct survey *survey = &job->survey;

	job->bound_names_size = (uint32_t)job->names.size;
	for (size_t i = 1; i < survey->symbol_count; i++) {
		const struct survey_symbol *old = &survey->symbols[i];

		if ((old->symbol.flags & (KLD_EXPORTED | KLD_NOT_LOADED)) ==
			KLD_EXPORTED &&
		    (old->binding != SURVEY_OPEN || job->new_symbols[i] == 0))
			add_global(job, i);
	}
	/* Being hidden, it is never looked up. */
	job->guard_symbol = append_symbol(job,
	    (struct elf_symbol){ GUARD_NAME,
		.info = INFO(STB_GLOBAL, STT_NOTYPE), .other = STV_HIDDEN },
	    strlen(GUARD_NAME));
}
