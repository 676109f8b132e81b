/* Weights from the object: LLVM's embedded profile, or else its call sites. */
#include <string.h>

#include "lib/cli.h"
#include "module.h"

#define WEIGHT_BYTES 8

/* Heats for when nothing was measured. */
enum { COLD, LONE, CONNECTED, MARKED_HOT };

static struct function *
target_of_reloc(const struct module *module, const struct elf_reloc *reloc)
{
	return module->function_of[module->elf->symbols[reloc->symbol].section];
}

/* Each weight has two relocations: the caller, and then the callee. */
static bool
add_weights(struct module *module, const struct elf_section *weights,
    const struct elf_reloc *relocs, size_t count)
{
	const unsigned char *weight = weights->bytes;

	if (weights->size != count * WEIGHT_BYTES / 2 || count % 2 != 0) {
		warnx("%s: the call-graph profile's weights and relocations "
		      "do not pair up",
		    module->elf->file.path);
		return false;
	}
	for (size_t i = 0; i < count; i += 2, weight += WEIGHT_BYTES)
		module_add_call(module, target_of_reloc(module, &relocs[i]),
		    target_of_reloc(module, &relocs[i + 1]),
		    (double)elf_number(module->elf, weight, WEIGHT_BYTES));
	return true;
}

/* Compilers put f in .text.hot.f; but .text.exit may just hold exit(). */
static bool
is_in_class(const struct function *function, const char *class)
{
	const char *rest = function->section + strlen(".text.");
	size_t length = strlen(class);

	return strncmp(function->section, ".text.", strlen(".text.")) == 0 &&
	    strncmp(rest, class, length) == 0 &&
	    (rest[length] == '.' || rest[length] == '\0') &&
	    strcmp(rest, function->symbol) != 0;
}

static int
heat_of_class(const struct function *function)
{
	if (is_in_class(function, "unlikely") ||
	    is_in_class(function, "split") ||
	    is_in_class(function, "startup") || is_in_class(function, "exit") ||
	    strncmp(function->section, ".init", strlen(".init")) == 0 ||
	    strncmp(function->section, ".exit", strlen(".exit")) == 0)
		return COLD;
	return is_in_class(function, "hot") ? MARKED_HOT : LONE;
}

/* x86-64 and VAX call a local function through a plain relative word. */
static bool
is_call(const struct reloc_type *type)
{
	return type != NULL &&
	    (type->branch || strstr(type->name, "_PC32") != NULL);
}

static void
add_call_sites(struct module *module, struct function *caller,
    const struct elf_reloc *relocs, size_t count)
{
	int class = heat_of_class(caller);

	for (size_t i = 0; i < count && class != COLD; i++) {
		struct function *callee = target_of_reloc(module, &relocs[i]);

		if (callee != NULL && callee != caller &&
		    heat_of_class(callee) == class &&
		    is_call(target_type(module->elf->target, relocs[i].type)))
			module_add_call(module, caller, callee, 1);
	}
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
holds_weights(const struct elf *elf, uint32_t section)
{
	return section != 0 && elf->sections[section].type == SHT_LLVM_PROFILE;
}

static bool
read_table(struct module *module, uint32_t table)
{
	const struct elf *elf = module->elf;
	uint32_t subject = subject_of(elf, table);
	struct elf_reloc *relocs;
	size_t count;
	bool good = true;

	if (module->graph.measured ? !holds_weights(elf, subject) :
				     module->function_of[subject] == NULL)
		return true;
	if (!elf_read_relocs(elf, table, &relocs, &count))
		return false;
	if (module->graph.measured)
		good = add_weights(module, &elf->sections[subject], relocs,
		    count);
	else
		add_call_sites(module, module->function_of[subject], relocs,
		    count);
	free(relocs);
	return good;
}

bool
weigh_by_object(struct module *module)
{
	const struct elf *elf = module->elf;
	struct graph *graph = &module->graph;

	for (uint32_t i = 1; i < elf->section_count; i++)
		graph->measured |= holds_weights(elf, subject_of(elf, i));
	for (uint32_t i = 1; i < elf->section_count; i++) {
		if (!read_table(module, i))
			return false;
	}
	for (size_t i = 0; i < graph->function_count && !graph->measured; i++) {
		struct function *function = &graph->functions[i];
		int heat = heat_of_class(function);

		function->heat = heat == LONE && function->heat != 0 ?
		    CONNECTED :
		    heat;
	}
	return true;
}
