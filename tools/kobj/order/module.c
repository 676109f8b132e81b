/* A module's sections, as the loader sees them. */
#include <string.h>

#include "lib/cli.h"
#include "module.h"

#define MOST_WARNINGS 20

/* The loader tells which sections load, where, and in what sequence. */
static uint32_t *
arrange(const struct elf *elf, const struct file *file,
    unsigned char **segments)
{
	const struct kld_order_text order = { file->path, file->bytes,
		file->size };

	*segments = ecalloc(elf->section_count, sizeof(**segments));
	return elf_arrange(elf, &order, *segments);
}

static bool
add_section(struct module *module, uint32_t index, enum kind kind,
    uint64_t *end)
{
	const struct elf_section *from = &module->elf->sections[index];
	struct graph *graph = &module->graph;
	struct section *section = &graph->sections[graph->section_count++];

	*section = (struct section){
		.name = from->name,
		.symbol = "",
		.kind = kind,
		.size = from->size,
		.alignment = from->align != 0 ? from->align : 1,
	};
	module->section_at[index] = section;
	graph->function_count += kind == CODE;
	place(section, end);
	if (from->size <= KLD_MAX_MEMORY_SIZE &&
	    from->align <= KLD_MAX_MEMORY_SIZE && *end <= KLD_MAX_MEMORY_SIZE)
		return true;
	warnx("%s: it is too large to load", module->elf->file.path);
	return false;
}

static enum kind
kind_of(enum kld_segment segment)
{
	if (segment == KLD_TEXT)
		return CODE;
	return segment == KLD_DATA ? DATA : RODATA;
}

static bool
find_sections(struct module *module)
{
	unsigned char *segments;
	uint32_t *sequence = arrange(module->elf, &(struct file){ "", "", 0 },
	    &segments);
	bool good = sequence != NULL;
	uint64_t end = 0;

	for (const uint32_t *index = sequence; good && *index != 0; index++) {
		if (module->elf->sections[*index].size != 0)
			good = add_section(module, *index,
			    kind_of(segments[*index]), &end);
	}
	free(sequence);
	free(segments);
	return good;
}

struct file
text_of_order(const struct order *order)
{
	struct file file = { .path = "the computed order" };
	char *end;

	for (size_t i = 0; i < order->count; i++)
		file.size += strlen(order->sections[i]->line) + 1;
	end = file.bytes = ecalloc(file.size + 1, 1);
	for (size_t i = 0; i < order->count; i++)
		end = stpcpy(stpcpy(end, order->sections[i]->line), "\n");
	return file;
}

const struct section **
module_arrange(const struct module *module, const struct file *file)
{
	unsigned char *segments;
	uint32_t *sequence = arrange(module->elf, file, &segments);
	const struct section **sections;
	size_t count = 0;

	free(segments);
	if (sequence == NULL)
		return NULL;
	sections = ecalloc(module->graph.section_count + 1,
	    sizeof(struct section *));
	for (const uint32_t *index = sequence; *index != 0; index++) {
		if (module->section_at[*index] != NULL)
			sections[count++] = module->section_at[*index];
	}
	free(sequence);
	return sections;
}

/* Globals follow locals, so the last function or variable is the best known. */
static void
find_symbols(struct module *module)
{
	for (uint32_t i = 1; i < module->elf->symbol_count; i++) {
		const struct elf_symbol *symbol = &module->elf->symbols[i];
		struct section *section = module->section_at[symbol->section];
		unsigned type = ELF_ST_TYPE(symbol->info);
		bool entry, label;

		if (section == NULL)
			continue;
		entry = type == (section->kind == CODE ? STT_FUNC : STT_OBJECT);
		/* Other labels mark instruction sets or are the assembler's. */
		label = type == STT_NOTYPE && !strchr("$.", symbol->name[0]);
		if (entry || (label && section->entry_count == 0))
			section->symbol = symbol->name;
		/* Aliases stand at the start. */
		if (entry &&
		    (section->entry_count == 0 ||
			symbol->value > module->elf->target->mode_bit))
			section->entry_count++;
	}
}

bool
module_open(struct module *module, const struct elf *elf)
{
	*module = (struct module){
		.elf = elf,
		.graph.sections = ecalloc(elf->section_count,
		    sizeof(struct section)),
		.section_at = ecalloc(elf->section_count,
		    sizeof(struct section *)),
	};
	if (!find_sections(module))
		return false;
	index_names(module);
	find_symbols(module);
	return true;
}

void
module_close(struct module *module)
{
	for (size_t i = 0; i < module->graph.section_count; i++)
		free(module->graph.sections[i].line);
	for (size_t i = 0; i < module->name_count; i++)
		free(module->names[i].trimmed);
	free(module->graph.sections);
	free(module->graph.calls);
	free(module->graph.runs);
	free(module->graph.sites);
	free(module->section_at);
	free(module->got2_targets);
	free(module->names);
	free(module->name_table.buckets);
}

bool
module_may_warn(struct module *module)
{
	return ++module->warning_count <= MOST_WARNINGS;
}

void
module_end_warnings(const struct module *module)
{
	if (module->warning_count > MOST_WARNINGS)
		warnx("%zu warnings in all, of which the first %d are shown",
		    module->warning_count, MOST_WARNINGS);
}

static void
warn_of(struct module *module, const struct section *section, const char *fault)
{
	if (!module_may_warn(module))
		return;
	fprintf(stderr, "kobj: %s: warning: ", module->elf->file.path);
	quote_name(section->name);
	fprintf(stderr, " %s\n", fault);
}

/* Then it holds several only because ld -r has joined statics of one name. */
static bool
is_named_for_symbol(const struct section *function)
{
	size_t whole = strlen(function->name), tail = strlen(function->symbol);

	return whole > tail + strlen(".text") &&
	    strcmp(function->name + whole - tail, function->symbol) == 0;
}

void
module_name_hot_sections(struct module *module)
{
	choose_lines(module);
	for (size_t i = 0; i < module->graph.section_count; i++) {
		struct section *section = &module->graph.sections[i];

		if (section->heat == 0)
			continue;
		if (section->line == NULL)
			section->heat = 0;
		/* Compilers give many sections of constants one name. */
		if (section->kind != CODE)
			continue;
		if (section->line == NULL)
			warn_of(module, section, "has no name of its own");
		else if (section->entry_count > 1 &&
		    !is_named_for_symbol(section))
			warn_of(module, section,
			    "holds several functions, which move as one; "
			    "compile with -ffunction-sections");
	}
}
