/* A structure is returned through R1, which the binder must not disturb. */
#include "helper.h"

struct triple {
	int first, second, third;
};

struct triple count_from(int);
int sum_from(int);

#ifdef CALLEE
struct triple
count_from(int first)
{
	return (struct triple){ first, first + 1, first + 2 };
}
#else
int
sum_from(int first)
{
	struct triple triple = count_from(first);

	return triple.first + triple.second + triple.third;
}
#endif
