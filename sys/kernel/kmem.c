/* Memory for the loader and for modules, counted so that a leak shows. */
#include "kernel.h"

static size_t available = MEMORY_BYTES;

void *
memory_alloc(void *cookie, size_t size)
{
	void *memory = size != 0 && size <= available ? heap_alloc(size) : NULL;

	(void)cookie;
	if (memory != NULL)
		available -= size;
	return memory;
}

void
memory_free(void *cookie, void *memory, size_t size)
{
	(void)cookie;
	heap_free(memory, size);
	available += size;
}

int
memory_map(void *cookie, struct kld_memory *memory, kld_addr_t low,
    kld_addr_t high)
{
	(void)cookie;
	if (memory->size > available - available % PAGE_BYTES ||
	    (memory->address = pages_alloc_low(memory->size, low, high)) == 0)
		return ENOMEM;
	memory->bytes = (unsigned char *)memory->address;
	available -= PAGES_IN(memory->size) * PAGE_BYTES;
	return 0;
}

void
memory_unmap(void *cookie, const struct kld_memory *memory)
{
	(void)cookie;
	profile_forget(memory);
	pages_free(memory->address, memory->size);
	available += PAGES_IN(memory->size) * PAGE_BYTES;
}

void *
kmem_alloc(size_t size, int flags)
{
	void *memory;

	(void)flags;
	guard_enter_kernel();
	memory = memory_alloc(NULL, size);
	guard_leave_kernel();
	return memory;
}

void *
kmem_zalloc(size_t size, int flags)
{
	void *memory = kmem_alloc(size, flags);

	return memory ? memset(memory, 0, size) : NULL;
}

void
kmem_free(void *memory, size_t size)
{
	if (memory == NULL)
		return;
	/*
	 * Most bad pointers then fault here, where the module gets the blame.
	 */
	(void)*(volatile const char *)memory;
	guard_enter_kernel();
	memory_free(NULL, memory, size);
	guard_leave_kernel();
}

int
kmem_available(void)
{
	return (int)available;
}

/* A built-in module, so that others can require it. It cannot be spared. */
MODULE(MODULE_CLASS_MISC, kmem, NULL);

static int
kmem_modcmd(modcmd_t command, void *arg)
{
	(void)arg;
	return command == MODULE_CMD_INIT ? 0 : EBUSY;
}
