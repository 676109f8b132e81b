#include "lib/cli.h"
#include "lib/client.h"
#include "kobj/commands.h"

static const char usage[] =
    "usage: kobj call FUNCTION [INTEGER]...\n"
    "\n"
    "Call a global function in the kernel of kobj run, and print its int\n"
    "result. Up to ten arguments, decimal or 0x, are each passed as a long.\n"
    "What the function prints is shown by kobj dmesg.\n";

int
call_main(int argc, char **argv)
{
	static const struct option options[] = { HELP_OPTION, { 0 } };
	static struct frame request = { .code = VERB_CALL };
	static struct result result;

	next_option(argc, argv, "+h", options, usage);
	if (optind == argc)
		usage_error(usage, "name a function");
	if (argc - optind - 1 > MAX_ARGUMENTS)
		usage_error(usage, "a call has at most %d arguments",
		    MAX_ARGUMENTS);
	frame_add_word(&request, argv[optind]);
	while (++optind < argc) {
		unsigned long magnitude;
		bool negative;

		if (!parse_integer(argv[optind], &negative, &magnitude))
			usage_error(usage,
			    "'%s' is not a decimal or 0x integer of 64 bits",
			    argv[optind]);
		frame_add_integer(&request, negative, magnitude);
	}
	if (kernel_request(&request, &result) != 0)
		return 1;
	fputs(result.bytes, stdout);
	return finish_output();
}
