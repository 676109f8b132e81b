/* kobj pack: shrink a module, or fix an order into it. */
#include <string.h>

#include "lib/cli.h"
#include "../commands.h"
#include "../prelink/prelink.h"
#include "pack.h"

static const char usage[] =
    "usage: kobj pack [--relocs crel|rel-data|rela] [--order FILE]\n"
    "                 [--drop-signature] --output FILE MODULE\n"
    "       kobj pack --prelink [--keep-symbols] [--order FILE]\n"
    "                 [--drop-signature] --output FILE MODULE\n"
    "\n"
    "Rewrite a module so that it loads the same from a smaller file.\n"
    "\n"
    "  --relocs crel      CREL, with addends in place if they fit (default)\n"
    "  --relocs rel-data  REL for data; code keeps the CPU's usual encoding\n"
    "  --relocs rela      RELA throughout, for other tools\n"
    "  --prelink          link all that can be linked now, for a quick load\n"
    "  --keep-symbols     then keep the names of static functions and variables\n"
    "  --order FILE       fix this order of the sections in the file\n"
    "  --drop-signature   leave out a signature, which packing would void\n"
    "  --output FILE      write the result here; it may be MODULE itself\n";

struct arguments {
	const char *module, *order, *output;
	struct pack_options options;
	bool has_relocs, prelinks, keeps_symbols;
};

static enum pack_relocs
parse_relocs(const char *name)
{
	for (enum pack_relocs kind = 0; kind < PACK_KINDS; kind++) {
		if (strcmp(name, pack_relocs_names[kind]) == 0)
			return kind;
	}
	usage_error(usage, "--relocs takes crel, rel-data or rela, not '%s'",
	    name);
}

static struct arguments
parse_arguments(int argc, char **argv)
{
	static const struct option table[] = {
		{ "relocs", required_argument, NULL, 'r' },
		{ "order", required_argument, NULL, 'O' },
		{ "drop-signature", no_argument, NULL, 'd' },
		{ "output", required_argument, NULL, 'o' },
		{ "prelink", no_argument, NULL, 'p' },
		{ "keep-symbols", no_argument, NULL, 'k' },
		HELP_OPTION,
		{ 0 },
	};
	struct arguments arguments = { .options.relocs = PACK_CREL };
	int option;

	while ((option = next_option(argc, argv, "h", table, usage)) != -1) {
		arguments.has_relocs |= option == 'r';
		arguments.prelinks |= option == 'p';
		arguments.keeps_symbols |= option == 'k';
		if (option == 'r')
			arguments.options.relocs = parse_relocs(optarg);
		else if (option == 'O')
			arguments.order = optarg;
		else if (option == 'd')
			arguments.options.drop_signature = true;
		else if (option == 'o')
			arguments.output = optarg;
	}
	if (argc - optind != 1)
		usage_error(usage, "name one module");
	if (arguments.output == NULL)
		usage_error(usage, "--output is required");
	if (arguments.prelinks && arguments.has_relocs)
		usage_error(usage,
		    "--prelink has an encoding of its own; leave out --relocs");
	if (arguments.keeps_symbols && !arguments.prelinks)
		usage_error(usage,
		    "only --prelink drops symbols; leave out --keep-symbols");
	arguments.module = argv[optind];
	return arguments;
}

static bool
pack_and_report(const struct file *module, const struct arguments *arguments,
    struct file *packed)
{
	struct pack_result result;
	double count;

	if (!pack(module, &arguments->options, &result))
		return false;
	if (result.misleads_linker)
		warnx("%s: warning: an addend cannot be put in its field, "
		      "where GNU ld looks for it on this CPU; "
		      "link the result only with lld",
		    module->path);
	*packed = result.file;
	count = (double)result.reloc_count;
	printf("file: %zu -> %zu bytes\n", module->size, packed->size);
	printf("%zu loaded relocation%s: %zu -> %zu bytes", result.reloc_count,
	    result.reloc_count == 1 ? "" : "s", result.size_before,
	    result.size_after);
	if (result.reloc_count != 0)
		printf(" (%.2f -> %.2f each)",
		    (double)result.size_before / count,
		    (double)result.size_after / count);
	putchar('\n');
	return true;
}

static bool
prelink_and_report(const struct file *module, const struct arguments *arguments,
    struct file *packed)
{
	struct prelink_result result;
	struct elf elf;
	bool done = elf_open_module(&elf, module) &&
	    (arguments->options.drop_signature || check_unsigned(&elf)) &&
	    prelink(&elf, arguments->options.order, arguments->keeps_symbols,
		&result);

	elf_close(&elf);
	if (!done)
		return false;
	*packed = result.file;
	printf("file: %zu -> %zu bytes\n", module->size, packed->size);
	printf("%zu loaded relocation%s: %zu left for each load\n",
	    result.reloc_count, result.reloc_count == 1 ? "" : "s",
	    result.left_count);
	return true;
}

/* What is read here lasts until the command exits. */
int
pack_main(int argc, char **argv)
{
	static struct file module, order, packed;
	static struct kld_order_text order_text;
	struct arguments arguments = parse_arguments(argc, argv);

	module = read_file(arguments.module, KLD_MAX_FILE_SIZE);
	if (arguments.order != NULL) {
		if (is_same_file(arguments.order, arguments.output))
			errx(1, "%s: the result would replace the order file",
			    arguments.output);
		order = read_file(arguments.order, KLD_MAX_ORDER_SIZE);
		order_text = (struct kld_order_text){ order.path, order.bytes,
			order.size };
		arguments.options.order = &order_text;
	}
	reserve_output(arguments.output);
	if (!(arguments.prelinks ?
		    prelink_and_report :
		    pack_and_report)(&module, &arguments, &packed) ||
	    finish_output() != 0)
		return 1;
	replace_file(arguments.output, packed.bytes, packed.size);
	return 0;
}
