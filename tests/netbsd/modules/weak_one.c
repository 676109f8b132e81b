/* A module with a weak function, which weak_two has too. */
#include "modinfo.h"

__attribute__((weak)) int
shared_helper(int number)
{
	return number + 1;
}

MODULE(weak_one, shared_helper);
