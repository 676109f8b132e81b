/* A module with a weak function, which weak_one has too. */
#include "modinfo.h"

__attribute__((weak)) int
shared_helper(int number)
{
	return number + 2;
}

MODULE(weak_two, shared_helper);
