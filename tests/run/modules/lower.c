/* What upper.c requires. */
#include <sys/module.h>

MODULE(MODULE_CLASS_MISC, lower, "");

int tally(int), lower_twice(int);

int
lower_twice(int number)
{
	return 2 * number;
}

static int
lower_modcmd(modcmd_t command, void *properties)
{
	(void)properties;
	return tally(command == MODULE_CMD_INIT ? 1 : -1);
}
