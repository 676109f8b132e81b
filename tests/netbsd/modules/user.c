/* A module that needs another. */
#include "modinfo.h"

static int
user_command(int number)
{
	return provider_add(number) + 1;
}

MODULE(user, user_command);
