#include <sys/module.h>

MODULE(MODULE_CLASS_MISC, upper, "lower");

int tally(int), lower_twice(int);

static int
upper_modcmd(modcmd_t command, void *properties)
{
	(void)properties;
	return tally(lower_twice(command == MODULE_CMD_INIT ? 5 : -5));
}
