#include <string.h>

#include "lib/cli.h"
#include "commands.h"

static const char usage[] =
    "usage: kobj COMMAND [ARG]...\n"
    "       kobj --help | --version\n"
    "\n"
    "  link     load a module on the workstation and print its map\n"
    "  order    compute an order file from a call graph\n"
    "  pack     shrink a module's relocations\n"
    "  exports  write a const table of a kernel's exports as C\n"
    "  run      boot the reference kernel and run a command beside it\n"
    "  call     call a module's function in that kernel\n"
    "  dmesg    print that kernel's console output\n"
    "\n"
    "Each command takes --help.\n";

static const struct {
	const char *name;
	int (*main)(int, char **);
} commands[] = {
	{ "link", link_main },
	{ "order", order_main },
	{ "pack", pack_main },
	{ "exports", exports_main },
	{ "run", run_main },
	{ "call", call_main },
	{ "dmesg", dmesg_main },
};

int
main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "version", no_argument, NULL, 'V' },
		HELP_OPTION,
		{ 0 },
	};

	if (next_option(argc, argv, "+h", options, usage) == 'V') {
		puts("kobj " KOBJ_VERSION);
		return finish_output();
	}
	if (optind == argc)
		usage_error(usage, "no command given");
	argc -= optind;
	argv += optind;
	optind = 0;
	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		if (strcmp(argv[0], commands[i].name) == 0)
			return commands[i].main(argc, argv);
	}
	usage_error(usage, "no command is named '%s'", argv[0]);
}
