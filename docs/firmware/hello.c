/* A module. It uses a function and a variable of the firmware's. */
#include "port.h"

int module_main(void);

int
module_main(void)
{
	say("Hello from a module:", ticks * 7);
	return 0;
}
