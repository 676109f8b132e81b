/*
 * The input is a profile of a module whose functions are named a to p, with a
 * second a. Whatever it says, the order must hold each function once.
 */
#include "kobj/order/module.h"
#include "kobj/order/report.h"
#include "../loader/sample.h"
#include "fuzz.h"

#define FUNCTIONS 17U

static const struct elf *
fixture(void)
{
	static struct builder b;
	static struct elf elf;

	if (b.target != NULL)
		return &elf;
	begin_object(&b, target_named("amd64"), SHT_RELA);
	for (size_t i = 0; i < FUNCTIONS; i++) {
		char name[] = ".text.?";

		name[6] = (char)('a' + i % (FUNCTIONS - 1));
		add_symbol(&b, name + 6, FUNCTION,
		    add_text(&b, name, 1 + 23 * i * i), 0);
	}
	add_symbol(&b, "import", GLOBAL, SHN_UNDEF, 0);
	finish_object(&b);
	if (!elf_open_module(&elf,
		&(struct file){ "module", (char *)b.file.bytes, b.file.size }))
		abort();
	return &elf;
}

static void
check_order(struct graph *graph)
{
	struct layout layouts[LAYOUTS];
	struct order order = compute_order(graph);
	unsigned seen = 0;

	for (size_t i = 0; i < FUNCTIONS; i++) {
		seen |= 1U << (order.functions[i] - graph->functions);
		assert(
		    (order.functions[i]->heat != 0) == (i < order.hot_count));
	}
	assert(seen == (1U << FUNCTIONS) - 1);
	lay_out(graph, &order, layouts);
	print_report(graph, &order, layouts, stdout);
	print_plot(graph, layouts, stdout);
	free(layouts[BEFORE].starts);
	free(layouts[AFTER].starts);
	free(order.functions);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct file file = file_of(data, size);
	struct module module;

	if (module_open(&module, fixture()) && weigh_by_profile(&module, &file))
		check_order(&module.graph);
	module_close(&module);
	free(file.bytes);
	return 0;
}
