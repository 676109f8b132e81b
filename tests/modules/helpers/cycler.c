/* Loads and unloads from within the kernel, which spares a process each. */
#include "helper.h"

int cycle(int);

/* Each cycle has a dependency, constructors, .init sections and an order. */
int
cycle(int count)
{
	int memory = kmem_available(), done;

	for (done = 0; done < count; done++) {
		CHECK(module_load("sections", 0, NULL, MODULE_CLASS_ANY) == 0);
		CHECK(module_load("left", 0, NULL, MODULE_CLASS_ANY) == 0);
		CHECK(module_unload("sections") == 0);
		CHECK(module_unload("left") == 0);
		CHECK(module_unload("base") == 0);
		CHECK(kmem_available() == memory);
	}
	return done;
}
