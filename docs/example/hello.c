#include <sys/module.h>
#include <sys/systm.h>

MODULE(MODULE_CLASS_MISC, hello, NULL);

int hello_add(int, int);

/* Any global function can be reached with kobj call. */
int
hello_add(int a, int b)
{
	printf("hello: adding %d and %d\n", a, b);
	return a + b;
}

static int
hello_modcmd(modcmd_t command, void *properties)
{
	const char *who = "world";

	switch (command) {
	case MODULE_CMD_INIT:
		prop_dictionary_get_string(properties, "who", &who);
		printf("hello, %s\n", who);
		return 0;
	case MODULE_CMD_FINI:
		printf("goodbye\n");
		return 0;
	default:
		return ENOTTY;
	}
}
