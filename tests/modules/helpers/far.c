/* Calls to four of the kernel's functions, each from several places. */
#include "helper.h"

MODULE(MODULE_CLASS_MISC, far, NULL);

int far_calls(void), tail_call(const char *),
    compare(const char *, const char *);

NOINLINE int
tail_call(const char *text)
{
	return (int)strlen(text);
}

NOINLINE int
compare(const char *left, const char *right)
{
	return strcmp(left, right);
}

int
far_calls(void)
{
	CHECK(tail_call("seven..") == 7 && strlen("two") == 3);
	CHECK(compare("a", "b") < 0 && strcmp("b", "a") > 0);
	return 0;
}

static int
far_modcmd(modcmd_t command, void *properties)
{
	(void)properties;
	/* The last of these go on the stack, on every CPU. */
	printf("command %d: %d %d %d %d %d %d %d %d\n", (int)command, 1, 2, 3,
	    4, 5, 6, 7, 8);
	return 0;
}
