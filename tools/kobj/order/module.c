/* A module's functions, and the names that profiles and orders know them by. */
#include <string.h>

#include "lib/cli.h"
#include "module.h"

#define CODE (SHF_ALLOC | SHF_EXECINSTR)

static bool
find_functions(struct module *module)
{
	const struct elf *elf = module->elf;
	struct graph *graph = &module->graph;
	uint64_t end = 0;

	for (uint32_t i = 1; i < elf->section_count; i++) {
		const struct elf_section *section = &elf->sections[i];
		struct function *function =
		    &graph->functions[graph->function_count];

		if ((section->flags & CODE) != CODE || section->size == 0)
			continue;
		*function = (struct function){
			.section = section->name,
			.symbol = "",
			.size = section->size,
			.alignment = section->align != 0 ? section->align : 1,
		};
		place(function, &end);
		if (section->size > KLD_MAX_MEMORY_SIZE ||
		    section->align > KLD_MAX_MEMORY_SIZE ||
		    end > KLD_MAX_MEMORY_SIZE) {
			warnx("%s: its text is too large to load",
			    elf->file.path);
			return false;
		}
		module->function_of[i] = function;
		graph->function_count++;
	}
	return true;
}

struct name *
module_find(struct module *module, const char *text)
{
	return (struct name *)kld_table_find(&module->name_table,
	    kld_hash(text), text);
}

static void
add_name(struct module *module, const char *text, struct function *function)
{
	struct name *name = &module->names[module->name_count++], *first;

	name->node.name = text;
	name->node.key = kld_hash(text);
	name->function = function;
	first = (struct name *)kld_table_add(&module->name_table, &name->node);
	if (first == NULL || function == NULL || function == first->function)
		return;
	if (first->function == NULL) {
		first->function = function;
	} else {
		name->twin = first->twin;
		first->twin = name;
	}
}

static void
add_names(struct module *module)
{
	const struct elf *elf = module->elf;
	size_t most = (size_t)elf->section_count + elf->symbol_count;
	struct kld_table *table = &module->name_table;

	while (table->mask < most)
		table->mask = 2 * table->mask + 1;
	table->buckets = ecalloc(table->mask + 1, sizeof(struct kld_node *));
	module->names = ecalloc(most, sizeof(*module->names));

	for (uint32_t i = 1; i < elf->section_count; i++) {
		if (module->function_of[i] != NULL)
			add_name(module, elf->sections[i].name,
			    module->function_of[i]);
	}
	for (uint32_t i = 1; i < elf->symbol_count; i++) {
		const struct elf_symbol *symbol = &elf->symbols[i];

		if (ELF_ST_TYPE(symbol->info) != STT_SECTION)
			add_name(module, symbol->name,
			    module->function_of[symbol->section]);
	}
}

/* Globals follow locals, so the last function is the best known. */
static void
find_symbols(struct module *module)
{
	for (uint32_t i = 1; i < module->elf->symbol_count; i++) {
		const struct elf_symbol *symbol = &module->elf->symbols[i];
		struct function *function =
		    module->function_of[symbol->section];
		unsigned type = ELF_ST_TYPE(symbol->info);
		/* The rest mark instruction sets, or are the assembler's own.
		 */
		bool label = type == STT_NOTYPE &&
		    !strchr("$.", symbol->name[0]);

		if (function == NULL)
			continue;
		if (type == STT_FUNC || (label && function->entry_count == 0))
			function->symbol = symbol->name;
		/* Aliases stand at the start. */
		if (type == STT_FUNC &&
		    (function->entry_count == 0 ||
			symbol->value > module->elf->target->mode_bit))
			function->entry_count++;
	}
}

/* Whether, as a line of an order file, a name selects one function. */
static bool
selects_one(struct module *module, const char *text)
{
	for (const unsigned char *p = (const void *)text; *p != '\0'; p++) {
		if (*p <= ' ' || *p == 0x7f)
			return false;
	}
	return text[0] != '\0' && text[0] != '#' && strcmp(text, "*") != 0 &&
	    strncmp(text, "\xef\xbb\xbf", 3) != 0 &&
	    module_find(module, text)->twin == NULL;
}

static void
choose_name(struct module *module, struct function *function)
{
	bool symbol_serves = selects_one(module, function->symbol);

	if ((!symbol_serves || function->entry_count > 1) &&
	    selects_one(module, function->section))
		function->name = function->section;
	else if (symbol_serves)
		function->name = function->symbol;
}

bool
module_open(struct module *module, const struct elf *elf)
{
	*module = (struct module){
		.elf = elf,
		.graph.functions = ecalloc(elf->section_count,
		    sizeof(struct function)),
		.function_of = ecalloc(elf->section_count,
		    sizeof(struct function *)),
	};
	if (!find_functions(module))
		return false;
	add_names(module);
	find_symbols(module);
	for (size_t i = 0; i < module->graph.function_count; i++)
		choose_name(module, &module->graph.functions[i]);
	return true;
}

void
module_close(struct module *module)
{
	for (size_t i = 0; i < module->graph.function_count; i++)
		free(module->graph.functions[i].runs);
	free(module->graph.functions);
	free(module->graph.calls);
	free(module->function_of);
	free(module->names);
	free(module->name_table.buckets);
}

/*
 * Heat is the calls to a function or, if none is seen, its busiest call. To
 * call itself, a function need not be fetched again.
 */
void
module_add_call(struct module *module, struct function *caller,
    struct function *callee, double count)
{
	struct graph *graph = &module->graph;

	if (count == 0)
		return;
	if (callee != NULL && callee != caller)
		callee->heat = callee->calls += count;
	if (caller != NULL && caller->calls == 0 && count > caller->heat)
		caller->heat = count;
	if (caller == NULL || callee == NULL || caller == callee)
		return;

	if (graph->call_count == graph->call_room) {
		graph->call_room = 2 * graph->call_room + 1;
		graph->calls = ereallocarray(graph->calls, graph->call_room,
		    sizeof(*graph->calls));
	}
	graph->calls[graph->call_count++] = (struct call){
		.caller = (size_t)(caller - graph->functions),
		.callee = (size_t)(callee - graph->functions),
		.count = count,
	};
}
