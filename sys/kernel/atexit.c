/* What C++ and the stack protector ask of a kernel. */
#include "kernel.h"

static int
register_destructor(void (*function)(void *), void *object, void *dso_handle)
{
	int error;

	guard_enter_kernel();
	error = kmod_atexit(&kernel_modules, function, object, dso_handle);
	guard_leave_kernel();
	return error == 0 ? 0 : -1;
}

static int
register_object_first(void *object, void (*function)(void *), void *dso_handle)
{
	return register_destructor(function, object, dso_handle);
}

static int
register_function(void (*function)(void *))
{
	return register_destructor(function, NULL, NULL);
}

static void
pure_virtual(void)
{
	panic("a pure virtual function was called");
}

static void
stack_smashed(void)
{
	panic("the stack protector found an overrun");
}

static const unsigned long stack_canary = 0xff0a0d00;

EXPORT_AS(__cxa_atexit, register_destructor, KLD_FUNCTION);
EXPORT_AS(__aeabi_atexit, register_object_first, KLD_FUNCTION);
EXPORT_AS(atexit, register_function, KLD_FUNCTION);
EXPORT_AS(__cxa_pure_virtual, pure_virtual, KLD_FUNCTION);
EXPORT_AS(__stack_chk_fail, stack_smashed, KLD_FUNCTION);
EXPORT_AS(__stack_chk_guard, stack_canary, 0);
