/* The same module as an ordinary program, which gives the right output. */
#include <sys/kmem.h>

#include <stdlib.h>

int zlib_round_trips(void);

void *
kmem_alloc(size_t size, int flags)
{
	(void)flags;
	return malloc(size);
}

void
kmem_free(void *memory, size_t size)
{
	(void)size;
	free(memory);
}

int
main(void)
{
	return zlib_round_trips() != 5;
}
