/* Touching any address, to see what the MMU allows. */
#include "helper.h"

int rewrite(volatile char *), jump(int (*)(void)), run_copy(int), seven(void);
int jump_to_seven(void);

static char in_data[64] __attribute__((aligned(16))) = { 1 };
static char in_bss[64] __attribute__((aligned(16)));

int
rewrite(volatile char *address)
{
	*address = *address;
	return 0;
}

int
seven(void)
{
	return 7;
}

int
jump(int (*function)(void))
{
	return function() + 1;
}

int
jump_to_seven(void)
{
	return jump((int (*)(void))OPAQUE(seven));
}

/* The copy is good code, so only the MMU can stop it. */
int
run_copy(int place)
{
	char *places[] = { in_data, in_bss, kmem_alloc(64, KM_SLEEP) };

	memcpy(places[place], (const void *)OPAQUE(seven), 32);
	return jump((int (*)(void))OPAQUE(places[place]));
}
