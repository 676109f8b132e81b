/*
 * A module with two functions, in sections of their own, for an order to swap.
 */
#include "modinfo.h"

int pair_first(int);
int pair_second(int);

__attribute__((section(".text.pair_first"), noinline)) int
pair_first(int number)
{
	return kernel_twice(number);
}

__attribute__((section(".text.pair_second"))) int
pair_second(int number)
{
	return pair_first(number) + 1;
}

MODULE(pair, pair_second);
