/*
 * A node of a dependency graph. Its build sets NAME, and may set CLASS, the
 * REQUIRED list, a node that it CALLS, and an INIT_ERROR.
 */
#include "helper.h"

#ifndef CLASS
#define CLASS MISC
#endif
#ifndef REQUIRED
#define REQUIRED NULL
#endif
#ifndef INIT_ERROR
#define INIT_ERROR 0
#endif

#define PASTE(left, right)	     left##right
#define JOIN(left, right)	     PASTE(left, right)
#define DECLARE(modclass, name, ...) MODULE(modclass, name, __VA_ARGS__)

DECLARE(JOIN(MODULE_CLASS_, CLASS), NAME, REQUIRED);

int JOIN(NAME, _depth)(void), JOIN(CALLS, _depth)(void);

int
JOIN(NAME, _depth)(void)
{
#ifdef CALLS
	return JOIN(CALLS, _depth)() + 1;
#else
	return 1;
#endif
}

static int
JOIN(NAME, _modcmd)(modcmd_t command, void *properties)
{
	(void)properties;
	printf("%s %s\n", command == MODULE_CMD_INIT ? "init" : "fini",
	    JOIN(NAME, _modinfo).mi_name);
	return command == MODULE_CMD_INIT ? INIT_ERROR : 0;
}
