/* kobj exports: write a const table of exports as C. */
#include "../commands.h"
#include "exports.h"

static const char usage[] =
    "usage: kobj exports --output FILE.c NAMES-OR-KERNEL\n"
    "\n"
    "Write a table of exports that needs no RAM. Compile it into the kernel, and\n"
    "set the port's scope to &" TABLE_NAME ".scope.\n"
    "\n"
    "The input is a list with a name on each line, the output of nm, or an ELF\n"
    "file, whose global symbols are all exported.\n";

int
exports_main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "output", required_argument, NULL, 'o' },
		HELP_OPTION,
		{ 0 },
	};
	static struct export_list list;
	static struct file input, source;
	const char *output = NULL;
	FILE *stream;

	while (next_option(argc, argv, "h", options, usage) != -1)
		output = optarg;
	if (output == NULL)
		usage_error(usage, "name the C file with --output");
	if (argc - optind != 1)
		usage_error(usage, "name one list of names, or one kernel");
	if (is_same_file(argv[optind], output))
		errx(1, "%s: the table would replace its input", output);
	input = read_file(argv[optind], KLD_MAX_FILE_SIZE);
	if (!read_exports(&list, &input))
		return 1;
	stream = eopen_memstream(&source.bytes, &source.size);
	write_exports(&list, stream);
	if (ferror(stream) || fclose(stream) != 0)
		err(1, "%s", output);
	replace_file(output, source.bytes, source.size);
	return 0;
}
