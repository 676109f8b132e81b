#include <stdio.h>

void
hello(void)
{
	puts("Hello from a module");
}
