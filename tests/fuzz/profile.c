/*
 * The input is a profile of a module whose functions are named a to p, with a
 * second a and some awkward names. Whatever it says, the loader must read the
 * order back as it was computed, with all hot code first.
 */
#include <stdio.h>

#include "kobj/order/module.h"
#include "kobj/order/report.h"
#include "lib/cli.h"
#include "../loader/sample.h"
#include "fuzz.h"

static const char *const names[] = { "a", "b", "c", "d", "e", "f", "g", "h",
	"i", "j", "k", "l", "m", "n", "o", "p", "a", "a b", "b c", "#a", "a #b",
	"q ", "*", "a;b", "a+1" };

static const struct elf *
fixture(void)
{
	static struct builder b;
	static struct elf elf;

	if (b.target != NULL)
		return &elf;
	begin_object(&b, target_named("amd64"), SHT_RELA);
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		char section[16];

		snprintf(section, sizeof(section), ".text.%s", names[i]);
		add_symbol(&b, names[i], FUNCTION,
		    add_text(&b, section, 1 + 11 * i * i), 0);
	}
	add_symbol(&b, "import", GLOBAL, SHN_UNDEF, 0);
	finish_object(&b);
	if (!elf_open_module(&elf,
		&(struct file){ "module", (char *)b.file.bytes, b.file.size }))
		abort();
	return &elf;
}

static void
check_order(struct module *module)
{
	const struct graph *graph = &module->graph;
	const struct section **sequence;
	struct layout layouts[LAYOUTS];
	struct order order;
	struct file text;

	module_name_hot_sections(module);
	order = compute_order(&module->graph, FULL_EFFORT / 100);
	text = text_of_order(&order);
	sequence = module_arrange(module, &text);
	assert(sequence != NULL);
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		assert((sequence[i]->heat != 0) == (i < order.count));
		assert(i >= order.count || sequence[i] == order.sections[i]);
	}
	lay_out(graph, sequence, layouts);
	print_report(graph, layouts, stdout);
	print_plot(graph, layouts, stdout);
	free(layouts[BEFORE].starts);
	free(layouts[AFTER].starts);
	free(sequence);
	free(text.bytes);
	free(order.sections);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct file file = file_of(data, size);
	struct module module;

	if (module_open(&module, fixture()) &&
	    weigh_by_profile(&module, &file)) {
		/* Fitting to caches is slow, and would starve the parser. */
		module.graph.measured = size % 64 == 0;
		check_order(&module);
	}
	module_close(&module);
	free(file.bytes);
	return 0;
}
