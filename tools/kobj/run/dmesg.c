#include <fcntl.h>

#include "lib/cli.h"
#include "lib/client.h"
#include "kobj/commands.h"

static const char usage[] =
    "usage: kobj dmesg\n"
    "\n"
    "Print all that the kernel of kobj run has written to its console.\n";

int
dmesg_main(int argc, char **argv)
{
	static const struct option options[] = { HELP_OPTION, { 0 } };

	next_option(argc, argv, "h", options, usage);
	if (optind != argc)
		usage_error(usage, "dmesg takes no arguments");
	session_print(session_open(SESSION_CONSOLE, O_RDONLY));
	return finish_output();
}
