/* kobj order: write an order file from a module's call graph. */
#include <string.h>

#include "kobj/commands.h"
#include "lib/cli.h"
#include "module.h"
#include "report.h"

#define MAX_PROFILE_SIZE (1UL << 30)

static const char usage[] =
    "usage: kobj order [--profile FILE] [--plot FILE.svg] MODULE\n"
    "\n"
    "Print an order file that gathers the module's hot code, and report on\n"
    "standard error the pages and cache lines that it spans before and after.\n"
    "\n"
    "  --profile  lines of \"caller callee count\" and, if known, of\n"
    "             \"function +offset count\"; by default, the module's\n"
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
warn_of(const char *path, const struct function *function, const char *fault)
{
	fprintf(stderr, "kobj: %s: warning: ", path);
	put_name(function->section, stderr);
	fprintf(stderr, " %s\n", fault);
}

/* Then it holds several only because ld -r has joined statics of one name. */
static bool
is_named_for_symbol(const struct function *function)
{
	size_t whole = strlen(function->section),
	       tail = strlen(function->symbol);

	return whole > tail + strlen(".text") &&
	    strcmp(function->section + whole - tail, function->symbol) == 0;
}

/* What no order file can name is left with the cold. */
static void
review_hot_code(const char *path, struct graph *graph)
{
	for (size_t i = 0; i < graph->function_count; i++) {
		struct function *function = &graph->functions[i];

		if (function->heat != 0 && function->name == NULL) {
			warn_of(path, function, "has no name of its own");
			function->heat = 0;
		}
		if (function->heat != 0 && function->entry_count > 1 &&
		    !is_named_for_symbol(function))
			warn_of(path, function,
			    "holds several functions, which move as one; "
			    "compile with -ffunction-sections");
	}
	if (hot_bytes(graph) == 0)
		warnx("%s: warning: no hot code, so the order is empty", path);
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
print_order(const struct arguments *args, struct graph *graph)
{
	struct layout layouts[LAYOUTS];
	struct order order;
	int status;

	review_hot_code(args->module, graph);
	order = compute_order(graph);
	lay_out(graph, &order, layouts);

	for (size_t i = 0; i < order.hot_count; i++)
		puts(order.functions[i]->name);
	status = finish_output();
	if (status == 0 && args->plot != NULL)
		save_plot(args->plot, graph, layouts);
	if (status == 0)
		print_report(graph, &order, layouts, stderr);

	free(layouts[BEFORE].starts);
	free(layouts[AFTER].starts);
	free(order.functions);
	return status;
}

int
order_main(int argc, char **argv)
{
	struct arguments args = parse_arguments(argc, argv);
	struct file file = read_file(args.module, KLD_MAX_FILE_SIZE);
	struct module module = { 0 };
	struct elf elf;
	int status = 1;

	reserve_output(args.plot);
	if (elf_open_module(&elf, &file) && module_open(&module, &elf) &&
	    weigh(&module, args.profile))
		status = print_order(&args, &module.graph);
	module_close(&module);
	elf_close(&elf);
	free(file.bytes);
	return status;
}
