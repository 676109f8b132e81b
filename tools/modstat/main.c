#include <string.h>

#include "lib/cli.h"
#include "lib/client.h"
#include "gdb.h"

static const char usage[] =
    "usage: modstat [-k] [-n NAME | NAME]\n"
    "       modstat --map NAME\n"
    "       modstat --gdb [--original FILE] NAME\n"
    "       modstat --calls NAME\n"
    "\n"
    "List the modules in the kernel of kobj run, or the one named.\n"
    "\n"
    "  -k       add the address of each module's text\n"
    "  --map    print the module's sections and stubs, as kobj link does\n"
    "  --gdb    print a gdb script that loads its symbols at their addresses\n"
    "  --calls  print the calls that -finstrument-functions has counted\n"
    "\n"
    "For a prelinked module gdb reads the file that it was made from. If that has\n"
    "moved, --original says where it is.\n";

typedef char *stat_row[STAT_FIELDS];
typedef char *map_row[MAP_FIELDS];

/* The words of a request's result. */
static char **
ask(enum verb verb, const char *name, size_t *count)
{
	static struct frame request;
	static struct result result;
	char **words;

	frame_start(&request, verb);
	if (name != NULL)
		frame_add_word(&request, name);
	if (kernel_request(&request, &result) != 0)
		exit(1);
	words = ecalloc(result.size, sizeof(*words));
	*count = 0;
	for (size_t at = 0; at < result.size;
	     at += strlen(result.bytes + at) + 1)
		words[(*count)++] = result.bytes + at;
	return words;
}

static int
by_name(const void *a, const void *b)
{
	return strcmp(((char *const *)a)[STAT_NAME],
	    ((char *const *)b)[STAT_NAME]);
}

static void
print_stat_row(char *const *row, const size_t *widths, bool with_address)
{
	for (size_t i = 0; i < STAT_FIELDS; i++) {
		if (i == STAT_ADDRESS && !with_address)
			continue;
		put_name(row[i], stdout);
		if (i != STAT_FIELDS - 1)
			printf("%*s", (int)(widths[i] - strlen(row[i]) + 1),
			    "");
	}
	putchar('\n');
}

static void
print_stat(const char *name, bool with_address)
{
	static const stat_row heading = { "NAME", "CLASS", "SOURCE", "FLAG",
		"REFS", "ADDRESS", "SIZE", "REQUIRES" };
	size_t widths[STAT_FIELDS] = { 16, 8, 8, 4, 5, 8, 7 }, count;
	char **words = ask(VERB_STAT, name, &count);

	for (size_t i = 0; i < count; i++) {
		if (strlen(words[i]) > widths[i % STAT_FIELDS])
			widths[i % STAT_FIELDS] = strlen(words[i]);
	}
	qsort(words, count / STAT_FIELDS, sizeof(stat_row), by_name);
	print_stat_row(heading, widths, with_address);
	for (size_t i = 0; i + STAT_FIELDS <= count; i += STAT_FIELDS)
		print_stat_row(&words[i], widths, with_address);
	free(words);
}

static int
compare_field(char *const *a, char *const *b, enum map_field field)
{
	unsigned long long x = strtoull(a[field], NULL, 0);
	unsigned long long y = strtoull(b[field], NULL, 0);

	return (x > y) - (x < y);
}

/* Empty sections share the address of what follows them. */
static int
by_address(const void *a, const void *b)
{
	int order = compare_field(a, b, MAP_ADDRESS);

	order = order ? order : compare_field(a, b, MAP_SIZE);
	return order ? order : compare_field(a, b, MAP_INDEX);
}

static void
print_map(char **words, size_t rows)
{
	qsort(words, rows, sizeof(map_row), by_address);
	for (size_t i = 0; i < rows * MAP_FIELDS; i++) {
		put_name(words[i], stdout);
		putchar(i % MAP_FIELDS == MAP_FIELDS - 1 ? '\n' : '\t');
	}
}

static void
print_layout(const char *name, bool for_gdb, const char *original)
{
	size_t count;
	char **words = ask(VERB_MAP, name, &count);

	if (count == 0)
		errx(1, "the kernel sent no map");
	if (for_gdb)
		print_gdb_script(words[0], original, words + 1,
		    (count - 1) / MAP_FIELDS);
	else
		print_map(words + 1, (count - 1) / MAP_FIELDS);
	free(words);
}

static void
print_calls(const char *name)
{
	size_t count;
	char **words = ask(VERB_CALLS, name, &count);

	if (count != 0)
		fputs(words[0], stdout);
	free(words);
}

int
main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "map", no_argument, NULL, 'M' },
		{ "gdb", no_argument, NULL, 'G' },
		{ "original", required_argument, NULL, 'O' },
		{ "calls", no_argument, NULL, 'C' },
		HELP_OPTION,
		{ 0 },
	};
	const char *name = NULL, *original = NULL;
	int option, layout = 0, names = 0;
	bool with_address = false;

	while ((option = next_option(argc, argv, "hkn:Aae", options, usage)) !=
	    -1) {
		if (option == 'k') {
			with_address = true;
		} else if (option == 'n') {
			name = optarg;
			names++;
		} else if (option == 'O') {
			original = optarg;
		} else if (option == 'M' || option == 'G' || option == 'C') {
			layout = option;
		} else {
			usage_error(usage,
			    "NetBSD's -%c is not supported: "
			    "this kernel has no policy on who may load",
			    option);
		}
	}
	for (; optind < argc; names++)
		name = argv[optind++];
	if (names > 1 || (layout && names == 0))
		usage_error(usage, "name one module");
	if (original != NULL && layout != 'G')
		usage_error(usage, "--original goes with --gdb");
	if (layout == 'C')
		print_calls(name);
	else if (layout)
		print_layout(name, layout == 'G', original);
	else
		print_stat(name, with_address);
	return finish_output();
}
