/* A module that defines what the kernel does. */
#include "modinfo.h"

int
kernel_twice(int number)
{
	return number;
}

MODULE(rival, kernel_twice);
