/*
 * Weights from the object's relocations: LLVM's embedded profile or else the
 * call sites, and the data that hot code refers to.
 */
#include <string.h>

#include "lib/cli.h"
#include "module.h"

#define WEIGHT_BYTES 8

/* Heats for when nothing was measured. */
enum { COLD, LONE, CONNECTED, MARKED_HOT };

/* What is done with the relocations of one section. */
typedef bool reloc_reader(struct module *, uint32_t section,
    const struct elf_reloc *, size_t count);

static struct section *
target_of_reloc(const struct module *module, const struct elf_reloc *reloc)
{
	return module->section_at[module->elf->symbols[reloc->symbol].section];
}

static struct section *
function_of_reloc(const struct module *module, const struct elf_reloc *reloc)
{
	return if_function(target_of_reloc(module, reloc));
}

/* Each weight has two relocations: the caller, and then the callee. */
static bool
add_weights(struct module *module, uint32_t section,
    const struct elf_reloc *relocs, size_t count)
{
	const struct elf_section *weights = &module->elf->sections[section];
	const unsigned char *weight = weights->bytes;

	if (weights->size != count * WEIGHT_BYTES / 2 || count % 2 != 0) {
		warnx("%s: the call-graph profile's weights and relocations "
		      "do not pair up",
		    module->elf->file.path);
		return false;
	}
	for (size_t i = 0; i < count; i += 2, weight += WEIGHT_BYTES)
		graph_add_call(&module->graph,
		    function_of_reloc(module, &relocs[i]),
		    function_of_reloc(module, &relocs[i + 1]),
		    (double)elf_number(module->elf, weight, WEIGHT_BYTES));
	return true;
}

/* Compilers put f in .text.hot.f; but .text.exit may just hold exit(). */
static bool
is_in_class(const struct section *function, const char *class)
{
	const char *rest = function->name + strlen(".text.");
	size_t length = strlen(class);

	return strncmp(function->name, ".text.", strlen(".text.")) == 0 &&
	    strncmp(rest, class, length) == 0 &&
	    (rest[length] == '.' || rest[length] == '\0') &&
	    strcmp(rest, function->symbol) != 0;
}

static int
heat_of_class(const struct section *function)
{
	if (is_in_class(function, "unlikely") ||
	    is_in_class(function, "split") ||
	    is_in_class(function, "startup") || is_in_class(function, "exit") ||
	    strncmp(function->name, ".init", strlen(".init")) == 0 ||
	    strncmp(function->name, ".exit", strlen(".exit")) == 0)
		return COLD;
	return is_in_class(function, "hot") ? MARKED_HOT : LONE;
}

/* x86-64 and VAX call a local function through a plain relative word. */
static bool
is_call(const struct module *module, const struct elf_reloc *reloc)
{
	const struct reloc_type *type = target_type(module->elf->target,
	    reloc->type);

	return type != NULL &&
	    (type->branch || type->maybe_branch ||
		strstr(type->name, "_PC32") != NULL);
}

static bool
add_call_sites(struct module *module, uint32_t section,
    const struct elf_reloc *relocs, size_t count)
{
	struct section *caller = module->section_at[section];
	int class = heat_of_class(caller);

	for (size_t i = 0; i < count && class != COLD; i++) {
		struct section *callee = function_of_reloc(module, &relocs[i]);

		if (callee != NULL && callee != caller &&
		    heat_of_class(callee) == class &&
		    is_call(module, &relocs[i]))
			graph_add_call(&module->graph, caller, callee, 1);
	}
	return true;
}

static bool
add_uses(struct module *module, uint32_t section,
    const struct elf_reloc *relocs, size_t count)
{
	const struct section *user = module->section_at[section];

	for (size_t i = 0; i < count; i++) {
		struct section *target = target_of_reloc(module, &relocs[i]);

		if (target == NULL || target == user)
			continue;
		if (target->kind != CODE && target->heat < user->heat) {
			target->heat = user->heat;
			target->user = user;
		}
		if (target->kind == CODE && relocs[i].offset < user->size &&
		    is_call(module, &relocs[i]))
			graph_add_site(&module->graph, user, target,
			    relocs[i].offset);
	}
	return true;
}

/* The section that a table of relocations applies to, or else section 0. */
static uint32_t
subject_of(const struct elf *elf, uint32_t table)
{
	const struct elf_section *section = &elf->sections[table];

	return elf_holds_relocs(section) && section->info < elf->section_count ?
	    section->info :
	    0;
}

static bool
holds_weights(const struct module *module, uint32_t section)
{
	return section != 0 &&
	    module->elf->sections[section].type == SHT_LLVM_PROFILE;
}

static bool
holds_code(const struct module *module, uint32_t section)
{
	return if_function(module->section_at[section]) != NULL;
}

static bool
holds_hot_code(const struct module *module, uint32_t section)
{
	return holds_code(module, section) &&
	    module->section_at[section]->heat != 0;
}

/* Tables that share their bytes could cost the square of the file's size. */
static bool
read_tables(struct module *module,
    bool (*is_wanted)(const struct module *, uint32_t), reloc_reader *reader)
{
	const struct elf *elf = module->elf;
	uint64_t bytes = 0;
	bool good = true;

	for (uint32_t i = 1; good && i < elf->section_count; i++) {
		uint32_t subject = subject_of(elf, i);
		struct elf_reloc *relocs;
		size_t count;

		if (!is_wanted(module, subject))
			continue;
		if ((bytes += elf->sections[i].size) > elf->file.size) {
			warnx("%s: its tables of relocations overlap",
			    elf->file.path);
			return false;
		}
		good = elf_read_relocs(elf, i, &relocs, &count) &&
		    reader(module, subject, relocs, count);
		free(relocs);
	}
	return good;
}

bool
weigh_data(struct module *module)
{
	return read_tables(module, holds_hot_code, add_uses);
}

bool
weigh_by_object(struct module *module)
{
	const struct elf *elf = module->elf;
	struct graph *graph = &module->graph;

	for (uint32_t i = 1; i < elf->section_count; i++)
		graph->measured |= holds_weights(module, subject_of(elf, i));
	if (graph->measured)
		return read_tables(module, holds_weights, add_weights);
	if (!read_tables(module, holds_code, add_call_sites))
		return false;
	for (size_t i = 0; i < graph->function_count; i++) {
		struct section *function = &graph->sections[i];
		int heat = heat_of_class(function);

		function->heat = heat == LONE && function->heat != 0 ?
		    CONNECTED :
		    heat;
	}
	return true;
}
