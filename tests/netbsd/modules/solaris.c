/* A module with the names that solaris.kmod, which ZFS needs, defines. */
#include "modinfo.h"

int
kobj_alloc(int number)
{
	return number + 10;
}

int
kobj_free(int number)
{
	return number * 3;
}

MODULE(solaris, kobj_alloc);
