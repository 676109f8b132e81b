/*
 * Time whole loads of one module, and count the scratch memory that they take.
 */
#include <string.h>

#include "kobj/link/link.h"
#include "lib/cli.h"
#include "lib/host_port.h"

#define SECONDS_PER_FIGURE 0.05

static const char usage[] =
    "usage: measure [-c] [-n LOADS] [-O ORDER] BASE KERNEL MODULE\n"
    "\n"
    "Print the best microseconds of a load and unload and of a memcpy of the\n"
    "file, then the bytes of scratch memory at their peak and after affix.\n"
    "-c reads through the callback. -n only loads, so many times.\n";

static struct host_port host;
static struct kld_port uncounted;
static struct kld_request request;
static struct file module;
static struct elf elf;
static char *copy;
static size_t in_use, peak, kept;

static void *
counted_alloc(void *cookie, size_t size)
{
	if ((in_use += size) > peak)
		peak = in_use;
	return uncounted.alloc(cookie, size);
}

static void
counted_free(void *cookie, void *memory, size_t size)
{
	in_use -= size;
	uncounted.free(cookie, memory, size);
}

static int
read_module(void *cookie, void *buffer, size_t size, size_t offset)
{
	memcpy(buffer, (char *)cookie + offset, size);
	return 0;
}

static void
load_and_unload(void)
{
	struct kld_object *object;

	if (elf.target->load(&host.port, &request, &object) != 0 ||
	    elf.target->affix(object) != 0)
		exit(1);
	kept = in_use;
	kld_unload(object);
	host.quiet = true;
}

static void
copy_file(void)
{
	memcpy(copy, module.bytes, module.size);
	__asm__ volatile("" : : "r"(copy) : "memory");
}

static double
best_microseconds(void (*job)(void))
{
	double begun = monotonic_seconds(), now = begun, best = 1e9;

	for (unsigned i = 0; i < 20 || now - begun < SECONDS_PER_FIGURE; i++) {
		double start = now;

		job();
		if ((now = monotonic_seconds()) - start < best)
			best = now - start;
	}
	return best * 1e6;
}

static void
report(void)
{
	copy = ecalloc(module.size, 1);
	printf("%.2f\t", best_microseconds(load_and_unload));
	printf("%.2f\t", best_microseconds(copy_file));
	uncounted = host.port;
	host.port.alloc = counted_alloc;
	host.port.free = counted_free;
	load_and_unload();
	printf("%zu\t%zu\n", peak, kept);
}

int
main(int argc, char **argv)
{
	static const struct option options[] = { HELP_OPTION, { 0 } };
	static struct kld_order_text order;
	static struct kernel kernel;
	static struct file file;
	unsigned long loads = 0;
	int option;

	host_port_init(&host);
	while (
	    (option = next_option(argc, argv, "cn:O:", options, usage)) != -1) {
		if (option == 'c') {
			request.source.read = read_module;
		} else if (option == 'O') {
			file = read_file(optarg, KLD_MAX_ORDER_SIZE);
			order = (struct kld_order_text){ optarg, file.bytes,
				file.size };
			request.order = kld_order_by_text;
			request.order_arg = &order;
		} else if (!parse_number(optarg, &loads)) {
			usage_error(usage, "-n takes a number");
		}
	}
	if (argc - optind != 3 || !parse_number(argv[optind], &host.base))
		usage_error(usage, "name a base, a kernel and a module");
	file = read_file(argv[optind + 1], KLD_MAX_FILE_SIZE);
	module = read_file(argv[optind + 2], KLD_MAX_FILE_SIZE);
	if (!elf_open(&elf, &module) ||
	    !kernel_open(&kernel, &file, elf.target, elf_global_count(&elf)) ||
	    !cpu_features(&elf, NULL, NULL, &host.port.features))
		return 1;
	host.port.symbols = &kernel.table;
	request.name = "module";
	request.source.cookie = module.bytes;
	request.source.memory = request.source.read ? NULL : module.bytes;
	request.source.size = module.size;

	if (loads == 0)
		report();
	while (loads-- > 0)
		load_and_unload();
	return finish_output();
}
