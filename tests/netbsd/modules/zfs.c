/* A module that uses solaris's names. */
#include "modinfo.h"

static int
zfs_command(int number)
{
	return kobj_free(kobj_alloc(number));
}

MODULE(zfs, zfs_command);
