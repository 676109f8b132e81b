/* kobj link: run the loader on the workstation. */
#include <string.h>

#include "lib/cli.h"
#include "lib/host_port.h"
#include "../commands.h"
#include "link.h"

#define BASE_WITHOUT_KERNEL 0x8000UL

static const char usage[] =
    "usage: kobj link [--base ADDR] [--kernel FILE] [--order FILE] [--cpu CPU]\n"
    "                 [--kernel-isa arm|thumb] [--shuffle SEED] [--output IMAGE]\n"
    "                 [--repeat N] [--sizes] MODULE\n"
    "       kobj link --types CPU | --refused-types CPU\n"
    "\n"
    "Load a module as a kernel would, and print where its parts land.\n"
    "\n"
    "  --base ADDR     where memory begins (default: after the kernel, or 0x8000)\n"
    "  --kernel FILE   bind imports to this ELF file, nm output or System.map\n"
    "  --kernel-isa SET\n"
    "                  whether the functions in nm output are arm or thumb code\n"
    "  --order FILE    lay out sections in this order\n"
    "  --shuffle SEED  lay out the rest at random, the same way for the same number\n"
    "  --cpu CPU       a model such as armv4, armv7m or cortex-a53 (default: what\n"
    "                  the kernel's ELF file, or else the module, was built for)\n"
    "  --output IMAGE  write memory from the base to the module's end\n"
    "  --repeat N      load and unload N times, and report the best time\n"
    "  --sizes         print the memory that it needs, in place of the map\n"
    "  --types CPU     list the relocation types of a handler, such as arm\n"
    "  --refused-types CPU\n"
    "                  list those that it knows and refuses\n";

struct options {
	const char *module, *kernel, *order, *cpu, *output, *types;
	unsigned long base, repeat, seed;
	enum kernel_isa isa;
	bool has_base, shuffles, lists_refused, lists_sizes;
};

struct job {
	const struct target *target;
	struct host_port host;
	struct kld_request request;
	struct kernel kernel;
	uint64_t seed, random_state;
	bool affix;
};

static enum kernel_isa
parse_isa(const char *name)
{
	if (strcmp(name, "arm") == 0)
		return ISA_ARM;
	if (strcmp(name, "thumb") != 0)
		usage_error(usage, "--kernel-isa takes arm or thumb, not '%s'",
		    name);
	return ISA_THUMB;
}

static struct options
parse_options(int argc, char **argv)
{
	static const struct option table[] = {
		{ "base", required_argument, NULL, 'b' },
		{ "kernel", required_argument, NULL, 'k' },
		{ "kernel-isa", required_argument, NULL, 'i' },
		{ "order", required_argument, NULL, 'O' },
		{ "shuffle", required_argument, NULL, 'S' },
		{ "cpu", required_argument, NULL, 'c' },
		{ "output", required_argument, NULL, 'o' },
		{ "repeat", required_argument, NULL, 'r' },
		{ "sizes", no_argument, NULL, 'z' },
		{ "types", required_argument, NULL, 't' },
		{ "refused-types", required_argument, NULL, 'R' },
		HELP_OPTION,
		{ 0 },
	};
	struct options options = { 0 };
	int option;

	while ((option = next_option(argc, argv, "h", table, usage)) != -1) {
		switch (option) {
		case 'b':
			options.has_base = true;
			if (!parse_number(optarg, &options.base))
				usage_error(usage,
				    "--base takes a decimal or 0x number, not '%s'",
				    optarg);
			break;
		case 'r':
			if (!parse_number(optarg, &options.repeat) ||
			    options.repeat == 0)
				usage_error(usage,
				    "--repeat takes a count from 1, not '%s'",
				    optarg);
			break;
		case 'S':
			options.shuffles = true;
			if (!parse_number(optarg, &options.seed))
				usage_error(usage,
				    "--shuffle takes a decimal or 0x number, not '%s'",
				    optarg);
			break;
		case 'k':
			options.kernel = optarg;
			break;
		case 'i':
			options.isa = parse_isa(optarg);
			break;
		case 'O':
			options.order = optarg;
			break;
		case 'c':
			options.cpu = optarg;
			break;
		case 'o':
			options.output = optarg;
			break;
		case 'z':
			options.lists_sizes = true;
			break;
		default:
			options.lists_refused = option == 'R';
			options.types = optarg;
		}
	}
	if (options.types != NULL && optind != argc)
		usage_error(usage, "a list of types takes no module");
	if (options.types == NULL && argc - optind != 1)
		usage_error(usage, "name one module");
	if (options.lists_sizes && (options.output || options.repeat))
		usage_error(usage,
		    "--sizes goes with neither --output nor --repeat");
	options.module = argv[optind];
	return options;
}

static void
protect_inputs(const struct options *options)
{
	const char *inputs[] = { options->module, options->kernel,
		options->order };

	for (size_t i = 0; options->output && i < COUNT_OF(inputs); i++) {
		if (inputs[i] != NULL &&
		    is_same_file(inputs[i], options->output))
			errx(1, "%s: the image would replace an input",
			    options->output);
	}
}

/* SplitMix64 gives unrelated numbers even for seeds that are neighbours. */
static uint32_t
next_random(void *cookie)
{
	uint64_t *state = cookie, mixed = *state += 0x9e3779b97f4a7c15U;

	mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
	return (uint32_t)((mixed ^ mixed >> 27) * 0x94d049bb133111ebU >> 32);
}

/* NULL on failure. */
static struct kld_object *
load(struct job *job)
{
	struct kld_object *object;

	job->random_state = job->seed;
	if (job->target->load(&job->host.port, &job->request, &object) != 0 ||
	    (job->affix && job->target->affix(object) != 0))
		return NULL;
	return object;
}

/* Warnings are left for the load whose map is printed. */
static void
time_loads(struct job *job, unsigned long count)
{
	double best = 0;

	job->host.quiet = true;
	for (unsigned long i = 0; i < count; i++) {
		double start = monotonic_seconds(), taken;
		struct kld_object *object = load(job);

		if (object == NULL)
			break;
		kld_unload(object);
		taken = monotonic_seconds() - start;
		if (i == 0 || taken < best)
			best = taken;
		if (i + 1 == count)
			fprintf(stderr, "best of %lu loads: %.2f us\n", count,
			    best * 1e6);
	}
	job->host.quiet = false;
}

/* A base within a page leaves zeros before the module. */
static void
write_image(const char *path, const struct kld_object *object, kld_addr_t base)
{
	struct kld_memory first = kld_segment(object, KLD_TEXT);
	size_t gap = first.address - base, size = 0;
	unsigned char *image;

	for (unsigned i = 0; i < KLD_SEGMENTS; i++) {
		struct kld_memory segment = kld_segment(object, i);

		if (segment.size != 0)
			size = segment.address + segment.size - first.address;
	}
	if (gap == 0) {
		remake_file(path, first.bytes, size);
		return;
	}
	image = ecalloc(gap + size, 1);
	memcpy(image + gap, first.bytes, size);
	remake_file(path, image, gap + size);
	free(image);
}

/* A weak import may be absent, and a hidden one cannot be the kernel's. */
static bool
is_import(const struct kld_symbol_info *symbol)
{
	return !symbol->defined && symbol->section == 0 &&
	    ELF_ST_BIND(symbol->info) == STB_GLOBAL && symbol->other % 4 == 0;
}

/* Imports are the cause if the module has some, and loads until it is bound. */
static bool
fails_for_imports(struct job *job)
{
	struct kld_symbol_info symbol;
	struct kld_object *object;
	bool any = false;

	job->host.quiet = true;
	job->affix = false;
	if ((object = load(job)) == NULL)
		return false;
	for (unsigned i = 1; !any && i < kld_symbol_count(object); i++) {
		kld_symbol(object, i, &symbol);
		any = is_import(&symbol);
	}
	kld_unload(object);
	return any;
}

static int
run(struct job *job, const struct options *options)
{
	struct kld_object *object;
	int status;

	time_loads(job, options->repeat);
	object = load(job);
	check_mapped_file();
	if (object == NULL && options->kernel == NULL &&
	    options->output != NULL && fails_for_imports(job))
		warnx("an image of a module with imports needs --kernel");
	if (!kernel_report_modes(&job->kernel, options->output == NULL) ||
	    object == NULL) {
		if (object != NULL)
			kld_unload(object);
		return 1;
	}
	print_map(object);
	if ((status = finish_output()) == 0 && options->output != NULL)
		write_image(options->output, object, job->host.base);
	kld_unload(object);
	return status;
}

static int
list_types(const char *name, bool refused)
{
	const struct target *target = target_named(name);

	if (target == NULL)
		usage_error(usage, "no handler is named '%s'", name);
	(refused ? print_refused_types : print_types)(target);
	return finish_output();
}

static kld_addr_t
default_base(const struct job *job)
{
	const struct kernel *kernel = &job->kernel;

	if (kernel->description.base != 0)
		return kernel->description.base;
	if (kernel->end == 0)
		return BASE_WITHOUT_KERNEL;
	return kernel->end + -kernel->end % job->host.port.page_size;
}

/* What is read here lasts until the command exits. */
int
link_main(int argc, char **argv)
{
	static struct file module, symbols, order;
	static struct kld_order_text order_text;
	static struct elf elf;
	static struct job job;
	static struct kld_shuffle shuffle = { next_random, &job.random_state,
		&order_text };
	struct options options = parse_options(argc, argv);

	if (options.types != NULL)
		return list_types(options.types, options.lists_refused);
	protect_inputs(&options);
	reserve_output(options.output);
	host_port_init(&job.host);
	module = map_file(options.module, KLD_MAX_FILE_SIZE);
	if (!elf_open(&elf, &module))
		return 1;
	job.target = elf.target;
	job.affix = options.kernel != NULL || options.output != NULL;
	job.request = (struct kld_request){ .name = module.path,
		.source = { .memory = module.bytes, .size = module.size } };
	if (options.kernel != NULL) {
		symbols = read_file(options.kernel, KLD_MAX_FILE_SIZE);
		if (!kernel_open(&job.kernel, &symbols, job.target,
			elf_global_count(&elf)))
			return 1;
		kernel_apply_port(&job.kernel, &job.host.port, &job.request);
	}
	if (job.kernel.description.needs_prelinking && !elf.is_prelinked)
		errx(1,
		    "%s: this kernel loads only prelinked modules; "
		    "use kobj pack --prelink",
		    module.path);
	if (!cpu_features(&elf, &job.kernel, options.cpu,
		&job.host.port.features))
		return 2;
	if (options.kernel != NULL &&
	    !kernel_settle(&job.kernel, &elf, job.host.port.features,
		options.isa))
		return 1;
	if (options.order != NULL) {
		order = read_file(options.order, KLD_MAX_ORDER_SIZE);
		order_text = (struct kld_order_text){ order.path, order.bytes,
			order.size };
		job.request.order = kld_order_by_text;
		job.request.order_arg = &order_text;
	}
	if (options.shuffles) {
		job.seed = options.seed;
		job.request.order = kld_order_at_random;
		job.request.order_arg = &shuffle;
	}
	if (options.lists_sizes && job.kernel.description.page_size == 0)
		job.host.port.page_size = job.target->word_size;
	job.host.base = options.has_base ? options.base : default_base(&job);
	if (job.target->word_size == 4 && job.host.base > UINT32_MAX)
		errx(1, "the base 0x%lx is not an address of a 32-bit CPU",
		    job.host.base);
	if (!options.lists_sizes)
		return run(&job, &options);
	if (!print_sizes(&elf, &job.host, &job.request, options.kernel != NULL))
		return 1;
	return finish_output();
}
