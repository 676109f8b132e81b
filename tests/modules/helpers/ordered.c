/* Functions and variables that can tell in what order they lie. */
#include "helper.h"

int function_order(void), variable_order(void), one(void), two(void),
    three(void);

int data_one = 1, data_two = 2, data_three = 3;

int
one(void)
{
	return data_one;
}

int
two(void)
{
	return data_two;
}

int
three(void)
{
	return data_three;
}

/* The digits 1, 2 and 3, sorted by the addresses. */
static int
digits(uintptr_t a, uintptr_t b, uintptr_t c)
{
	static const int weights[] = { 100, 10, 1 };

	return one() * weights[(a > b) + (a > c)] +
	    two() * weights[(b > a) + (b > c)] +
	    three() * weights[(c > a) + (c > b)];
}

int
function_order(void)
{
	return digits(OPAQUE(one), OPAQUE(two), OPAQUE(three));
}

int
variable_order(void)
{
	return digits(OPAQUE(&data_one), OPAQUE(&data_two),
	    OPAQUE(&data_three));
}
