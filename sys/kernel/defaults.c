/* These stand in for the functions that a machine may leave out. */
#include "kernel.h"

#define DEFAULT __attribute__((weak))

DEFAULT void
machine_harden(const struct kld_object *object)
{
	(void)object;
}

DEFAULT unsigned long
machine_lap(void)
{
	return 0;
}

DEFAULT void
profile_forget(const struct kld_memory *memory)
{
	(void)memory;
}

DEFAULT int
profile_reply(const struct kmod *module)
{
	(void)module;
	notice("this machine's kernel does not count calls\n");
	return EINVAL;
}
