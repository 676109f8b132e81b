/* A module with a hidden reference to a link set of the kernel's. */
#include "modinfo.h"

extern char __start_link_set_probes[] __attribute__((visibility("hidden")));
extern char _end[];

static char *volatile addresses[] = { __start_link_set_probes, _end };

/* The doubles give the two the same address. */
static int
tracer_command(int number)
{
	return number + (addresses[0] == addresses[1]);
}

MODULE(tracer, tracer_command);
