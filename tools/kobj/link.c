#include "lib/cli.h"
#include "commands.h"

int
link_main(int argc, char **argv)
{
	errx(1, "%s: the loader is not in the tree yet", argv[argc - 1]);
}
