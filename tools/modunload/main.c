#include "lib/cli.h"
#include "lib/client.h"

static const char usage[] =
    "usage: modunload NAME...\n"
    "\n"
    "Unload modules from the kernel of kobj run, stopping at the first that\n"
    "cannot be. A built-in module is disabled instead.\n";

int
main(int argc, char **argv)
{
	static const struct option options[] = { HELP_OPTION, { 0 } };
	static struct frame request;
	int status = 0;

	next_option(argc, argv, "h", options, usage);
	if (optind == argc)
		usage_error(usage, "name a module");
	for (int i = optind; i < argc && status == 0; i++) {
		frame_start(&request, VERB_UNLOAD);
		frame_add_word(&request, argv[i]);
		status = kernel_request(&request, NULL);
	}
	return status;
}
