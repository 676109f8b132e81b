/*
 * Weights from the object's relocations: LLVM's embedded profile, and whatever
 * hot code refers to.
 */
#include <string.h>

#include "lib/cli.h"
#include "module.h"

#define WEIGHT_BYTES 8

/* Heats for when nothing was measured. */
#define COLD	   0
#define LONE	   1
#define CONNECTED  2
#define MARKED_HOT 3

/* What is done with the relocations of one section. */
typedef bool reloc_reader(struct module *, uint32_t section,
    const struct elf_reloc *, size_t count);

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

/*
 * Without a profile, any reference to a function stands for a call. The m68k
 * and SuperH call through plain addresses, as far calls do on other CPUs.
 */
static void
presume_call(struct graph *graph, struct section *caller,
    struct section *callee)
{
	if (callee->heat == COLD ||
	    (caller->heat == MARKED_HOT) != (callee->heat == MARKED_HOT))
		return;
	if (caller->heat != MARKED_HOT)
		caller->heat = callee->heat = CONNECTED;
	graph_connect(graph, caller, callee, 1);
}

void
add_reference(struct graph *graph, struct section *user, struct section *target)
{
	if (target == NULL || target == user)
		return;
	if (target->kind == CODE) {
		if (!graph->measured)
			presume_call(graph, user, target);
	} else if (target->heat < user->heat) {
		target->heat = user->heat;
		target->user = user;
	}
}

static bool
add_references(struct module *module, uint32_t section,
    const struct elf_reloc *relocs, size_t count)
{
	struct graph *graph = &module->graph;
	struct section *user = module->section_at[section];

	for (size_t i = 0; i < count; i++) {
		struct section *target = target_of_reloc(module, &relocs[i]);

		add_reference(graph, user, target);
		if (graph->measured && if_function(target) != NULL &&
		    target != user && relocs[i].offset < user->size &&
		    is_call(module, &relocs[i]))
			graph_add_site(graph, user, target, relocs[i].offset);
	}
	if (module->got2 != NULL)
		follow_got2(module, section, relocs, count);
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
holds_hot_code(const struct module *module, uint32_t section)
{
	const struct section *function = if_function(
	    module->section_at[section]);

	return function != NULL && function->heat != 0;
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
follow_references(struct module *module)
{
	return read_tables(module, holds_got2, read_got2) &&
	    read_tables(module, holds_hot_code, add_references);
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
	for (size_t i = 0; i < graph->function_count; i++)
		graph->sections[i].heat = heat_of_class(&graph->sections[i]);
	return true;
}
