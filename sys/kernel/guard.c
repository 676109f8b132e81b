/*
 * A module's code runs under a guard. If it faults, or the workstation sends
 * a break because it is taking too long, the kernel says where it was and
 * abandons the call. A fault in the kernel's own work stops the machine.
 */
#include "kernel.h"

struct guard {
	struct guard *outer;
	void *handle;
	const struct kmod *module;
	const char *what;
	void (*function)(void *);
	void *arg;
	int error;
};

static struct guard *innermost;
static unsigned kernel_depth = 1; /* zero while a module's code runs */

/* This needs a frame, since valgrind grows the stack only as far as sp. */
__attribute__((noinline, no_sanitize_address)) static void
touch_reserve(void)
{
	volatile char reserve[STACK_RESERVE];

	reserve[0] = 0;
	(void)reserve[0];
}

void
guard_enter_kernel(void)
{
	if (kernel_depth == 0) {
		/* A stack that is nearly full overflows here, in the module. */
		touch_reserve();
		machine_allow_breaks(false);
	}
	kernel_depth++;
}

void
guard_leave_kernel(void)
{
	if (--kernel_depth == 0)
		machine_allow_breaks(true);
}

static void
enter_module(void *arg)
{
	const struct guard *guard = arg;

	kernel_depth = 0;
	machine_allow_breaks(true);
	guard->function(guard->arg);
	machine_allow_breaks(false);
}

int
guard_run(void *cookie, struct kmod *module, const char *what,
    void (*function)(void *), void *arg)
{
	struct guard guard = { innermost, NULL, module, what, function, arg,
		0 };
	unsigned depth = kernel_depth;

	(void)cookie;
	innermost = &guard;
	machine_try(enter_module, &guard, &guard.handle);
	innermost = guard.outer;
	kernel_depth = depth;
	return guard.error;
}

const struct kld_object *
guard_object(void)
{
	return innermost && innermost->module ? innermost->module->object :
						NULL;
}

void
guard_abandon(int error)
{
	machine_allow_breaks(false);
	if (innermost == NULL) {
		channel_flush();
		machine_stop();
	}
	channel_flush();
	innermost->error = error;
	machine_throw(innermost->handle);
}

/* Print "module:symbol+offset", if the address lies in a module. */
static bool
print_place(const char *lead, kld_addr_t address)
{
	const struct kmod *module = kmod_at(&kernel_modules, address);
	const char *name;
	kld_addr_t offset;

	if (!module || !kld_locate(module->object, address, &name, &offset))
		return false;
	notice("%s%s:%s+0x%lx", lead, module->name, name, offset);
	return true;
}

static bool
is_module_text(kld_addr_t address)
{
	const struct kmod *module = kmod_at(&kernel_modules, address);

	return module && kmod_segment_at(module, address) <= KLD_INIT_TEXT;
}

static void
print_context(void)
{
	if (innermost != NULL)
		notice(", while running %s of %s", innermost->what,
		    innermost->module ? innermost->module->name : "the kernel");
	notice("\n");
}

void
kernel_trap(const struct trap *trap)
{
	static bool reporting;
	bool in_kernel = kernel_depth++ != 0;

	if (reporting)
		machine_stop();
	reporting = true;
	notice("%s: %s",
	    in_kernel	    ? "kernel panic" :
		trap->cause ? "fault" :
			      "hang",
	    trap->cause ? trap->cause : "timed out");
	if (trap->address != NULL) {
		notice(" at 0x%lx", *trap->address);
		if (print_place(" (", *trap->address))
			notice(")");
	}
	if (!print_place(" in ", trap->pc))
		notice(" with pc 0x%lx", trap->pc);
	/* Only outside a module's code is the link likely to be fresh. */
	if (!is_module_text(trap->pc) && is_module_text(trap->link))
		print_place(", called from ", trap->link);
	print_context();
	reporting = false;
	if (in_kernel)
		innermost = NULL;
	guard_abandon(trap->cause ? EFAULT : ETIMEDOUT);
}

void
panic(const char *text, ...)
{
	char message[256];
	va_list args;

	va_start(args, text);
	vsnprintf(message, sizeof(message), text, args);
	va_end(args);
	guard_enter_kernel();
	notice("panic: %s", message);
	print_place(" in ", (kld_addr_t)__builtin_return_address(0) - 2);
	print_context();
	guard_abandon(EFAULT);
}
