/* kobj link --sizes: what a module costs on its target. */
#include <string.h>

#include "lib/cli.h"
#include "lib/ledger.h"
#include "link.h"

/* No branch of a CPU that has stubs reaches so far. */
#define FAR_AWAY 0x60000000UL

static int
read_from_memory(void *file, void *buffer, size_t size, size_t offset)
{
	memcpy(buffer, (const char *)file + offset, size);
	return 0;
}

static bool
measure(const struct elf *module, const struct host_port *host,
    const struct kld_request *request, struct footprint *footprint)
{
	struct ledger ledger;
	bool measured;

	ledger_open(&ledger, host, module->target->word_size);
	measured = module->target->measure(&ledger, request, footprint);
	ledger_close(&ledger);
	return measured;
}

/* Each import gets an address of its own, and so a stub of its own. */
static bool
measure_with_imports_at(kld_addr_t address, const struct elf *module,
    struct host_port *host, const struct kld_request *request,
    struct footprint *footprint)
{
	struct kernel kernel = { 0 };
	bool measured;

	kernel_make_room(&kernel, module->symbol_count);
	for (uint32_t i = 1; i < module->symbol_count; i++) {
		const struct elf_symbol *symbol = &module->symbols[i];

		if (symbol->section == 0 && symbol->special == SHN_UNDEF)
			kernel_define(&kernel, symbol->name, address += 16, 0);
	}
	host->port.symbols = &kernel.table;
	measured = measure(module, host, request, footprint);
	host->port.symbols = &host->no_symbols;
	kernel_close(&kernel);
	return measured;
}

/* With no kernel the imports lie far away, unless the code cannot bear that. */
static bool
measure_alone(struct elf *module, struct host_port *host,
    const struct kld_request *request, struct footprint *footprint)
{
	bool measured;

	if (!elf_read_symbols(module))
		return false;
	host->quiet = true;
	measured = measure_with_imports_at(host->base ^ FAR_AWAY, module, host,
	    request, footprint);
	host->quiet = false;
	return measured ||
	    measure_with_imports_at(host->base, module, host, request,
		footprint);
}

bool
print_sizes(struct elf *module, struct host_port *host,
    const struct kld_request *given, bool has_kernel)
{
	static const char *const names[KLD_SEGMENTS] = { "text", "init-text",
		"rodata", "init-rodata", "data", "init-data" };
	struct kld_request request = *given;
	struct footprint sizes;

	request.source = (struct kld_source){ .read = read_from_memory,
		.cookie = module->file.bytes,
		.size = module->file.size };
	if (!(has_kernel ? measure(module, host, &request, &sizes) :
			   measure_alone(module, host, &request, &sizes)))
		return false;
	check_mapped_file();
	for (unsigned i = 0; i < KLD_SEGMENTS; i++) {
		if (sizes.segments[i].size != 0 || i % 2 == 0)
			printf("%s\t%zu\taligned to %zu\n", names[i],
			    sizes.segments[i].size, sizes.segments[i].align);
	}
	printf("image\t%zu\tin one piece, with pages of %zu\n", sizes.image,
	    host->port.page_size);
	printf(
	    "peak\t%zu\tof tables, for the full %u-bit loader and a read hook\n",
	    sizes.peak, 8 * module->target->word_size);
	printf("kept\t%zu\tafter kld_affix\n", sizes.kept);
	printf("trimmed\t%zu\tafter kld_trim\n", sizes.trimmed);
	return true;
}
