/*
 * What C++ and the stack protector ask of a kernel. The destructor of a
 * static object is registered as it is constructed, and run at unload.
 */
#include "kernel.h"

struct destructor {
	struct destructor *earlier;
	const struct kmod *module;
	void (*function)(void *);
	void *object;
};

static struct destructor *latest;

/* The function may be another module's, but the object is the caller's. */
static int
register_destructor(void (*function)(void *), void *object)
{
	const struct kmod *module = kmod_at(&kernel_modules,
	    object ? (kld_addr_t)object : (kld_addr_t)function);
	struct destructor *entry;

	if (!module || !(entry = kmem_alloc(sizeof(*entry), KM_SLEEP)))
		return -1;
	*entry = (struct destructor){ latest, module, function, object };
	latest = entry;
	return 0;
}

static int
register_object_first(void *object, void (*function)(void *))
{
	return register_destructor(function, object);
}

static int
register_function(void (*function)(void *))
{
	return register_destructor(function, NULL);
}

void
atexit_run(void *cookie, struct kmod *module)
{
	for (struct destructor **link = &latest; *link != NULL;) {
		struct destructor entry = **link;

		if (entry.module != module) {
			link = &(*link)->earlier;
			continue;
		}
		kmem_free(*link, sizeof(entry));
		*link = entry.earlier;
		guard_run(cookie, module, "destructors", entry.function,
		    entry.object);
		/* It may have changed the list. */
		link = &latest;
	}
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
