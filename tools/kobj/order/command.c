/* kobj order: write an order file from a module's call graph. */
#include "kobj/commands.h"
#include "lib/cli.h"
#include "module.h"
#include "report.h"

#define MAX_PROFILE_SIZE (1UL << 30)

static const char usage[] =
    "usage: kobj order [--profile FILE] [--plot FILE.svg] MODULE\n"
    "\n"
    "Print an order file that gathers the module's hot code and its data, and\n"
    "report on standard error the pages and cache lines that they span.\n"
    "\n"
    "  --profile  folded stacks, \"a;b;c count\"; or \"caller callee count\" and,\n"
    "             if known, \"function +offset count\"; by default, the module's\n"
    "             .llvm.call-graph-profile, or else its call sites\n"
    "  --plot     draw both layouts\n";

struct arguments {
	const char *profile, *plot, *module;
};

static struct arguments
parse_arguments(int argc, char **argv)
{
	static const struct option options[] = {
		{ "profile", required_argument, NULL, 'p' },
		{ "plot", required_argument, NULL, 's' },
		HELP_OPTION,
		{ 0 },
	};
	struct arguments args = { 0 };
	int option;

	while ((option = next_option(argc, argv, "h", options, usage)) != -1) {
		const char **value = option == 'p' ? &args.profile : &args.plot;

		if (*value != NULL)
			usage_error(usage, "an option is given twice");
		*value = optarg;
	}
	if (argc - optind != 1)
		usage_error(usage, "name one module");
	args.module = argv[optind];
	if (args.plot != NULL &&
	    (is_same_file(args.plot, args.module) ||
		(args.profile != NULL &&
		    is_same_file(args.plot, args.profile))))
		errx(1, "%s: the plot would replace an input", args.plot);
	return args;
}

static bool
weigh(struct module *module, const char *profile_path)
{
	struct file profile;
	bool good;

	if (profile_path == NULL)
		return weigh_by_object(module);
	profile = read_file(profile_path, MAX_PROFILE_SIZE);
	good = weigh_by_profile(module, &profile);
	free(profile.bytes);
	return good;
}

static void
save_plot(const char *path, const struct graph *graph,
    const struct layout layouts[LAYOUTS])
{
	char *svg;
	size_t size;
	FILE *stream = open_memstream(&svg, &size);

	if (stream != NULL)
		print_plot(graph, layouts, stream);
	if (stream == NULL || fclose(stream) != 0)
		err(1, "%s", path);
	replace_file(path, svg, size);
	free(svg);
}

static int
print_order(const struct arguments *args, struct module *module)
{
	const struct graph *graph = &module->graph;
	struct order order = compute_order(&module->graph, FULL_EFFORT);
	struct file text = text_of_order(&order);
	const struct section **sequence = module_arrange(module, &text);
	struct layout layouts[LAYOUTS];
	int status = 1;

	if (sequence != NULL) {
		lay_out(graph, sequence, layouts);
		check_mapped_file();
		fputs(text.bytes, stdout);
		status = finish_output();
		if (status == 0 && args->plot != NULL)
			save_plot(args->plot, graph, layouts);
		if (status == 0)
			print_report(graph, layouts, stderr);
		free(layouts[BEFORE].starts);
		free(layouts[AFTER].starts);
	}
	free(sequence);
	free(text.bytes);
	free(order.sections);
	return status;
}

int
order_main(int argc, char **argv)
{
	struct arguments args = parse_arguments(argc, argv);
	struct file file = map_file(args.module, KLD_MAX_FILE_SIZE);
	struct module module = { 0 };
	struct elf elf;
	int status = 1;

	reserve_output(args.plot);
	if (elf_open_module(&elf, &file) && module_open(&module, &elf) &&
	    weigh(&module, args.profile) && follow_references(&module)) {
		module_name_hot_sections(&module);
		module_end_warnings(&module);
		if (hot_bytes(&module.graph, CODE) == 0)
			warnx(
			    "%s: warning: no hot code, so the order is empty%s",
			    args.module,
			    args.profile == NULL ?
				"" :
				"; a profile must name functions as nm prints them");
		status = print_order(&args, &module);
	}
	module_close(&module);
	elf_close(&elf);
	return status;
}
