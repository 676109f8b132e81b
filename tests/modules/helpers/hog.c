/* Loads that run out of the kernel's own memory, at each point in turn. */
#include "helper.h"

#define CRUMB 64U

int starve(void);

struct block {
	struct block *next;
	size_t size;
};

static struct block *
take_all(struct block *list, size_t size)
{
	struct block *block;

	while ((block = kmem_alloc(size, KM_NOSLEEP)) != NULL) {
		*block = (struct block){ list, size };
		list = block;
	}
	return list;
}

static struct block *
give_back(struct block *block)
{
	struct block *next = block->next;

	kmem_free(block, block->size);
	return next;
}

/* Returns how many loads failed, as memory came back, before one did not. */
int
starve(void)
{
	void *reserve = kmem_alloc(128 << 10, KM_NOSLEEP);
	struct block *list = NULL;
	int error, failures = 0;

	for (size_t size = 16 << 20; size >= CRUMB; size /= 2)
		list = take_all(list, size);
	kmem_free(reserve, 128 << 10);
	list = take_all(take_all(list, 4096), CRUMB);
	do {
		int memory;

		list = give_back(list);
		memory = kmem_available();
		error = module_load("left", 0, NULL, MODULE_CLASS_ANY);
		CHECK(error == 0 || error == ENOMEM);
		CHECK(error == 0 || kmem_available() == memory);
		failures += error != 0;
	} while (error != 0);
	while (list != NULL)
		list = give_back(list);
	return failures;
}
