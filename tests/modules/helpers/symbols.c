/* Weak, COMMON, hidden and local symbols. */
#include "helper.h"

int check_symbols(void), calls_base(void), calls_right(void),
    absent_function(int) WEAK, base_depth(void) WEAK, right_depth(void) WEAK;
int hidden_function(void) __attribute__((visibility("hidden")));
extern int absent_variable WEAK;

char common_byte __attribute__((common));
int common_block[100] __attribute__((common, aligned(64)));

int *pointer_to_absent = &absent_variable;
static volatile int local_variable = 3;

/* A default, for when the module right is not loaded. */
int
right_depth(void)
{
	return 5;
}

int
hidden_function(void)
{
	return local_variable;
}

int
calls_base(void)
{
	return base_depth ? base_depth() : -1;
}

int
calls_right(void)
{
	return right_depth();
}

int
check_symbols(void)
{
	CHECK(OPAQUE(&absent_variable) == 0 && pointer_to_absent == NULL);
	CHECK(OPAQUE(absent_function) == 0);
	/* This call is never made, and must not stop the load. */
	CHECK(absent_function == NULL || absent_function(1));
	CHECK(hidden_function() == 3);
	CHECK(OPAQUE(common_block) % 64 == 0);
	for (size_t i = 0; i < 100; i++)
		CHECK(common_block[i] == 0);
	memset(common_block, 0xff, sizeof(common_block));
	CHECK(common_byte == 0);
	return 0;
}
