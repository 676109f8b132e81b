/* The console, cross-calls and kmem(9). */
#include <atf-c.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "doubles.h"

#define JUNK 0xa5

/* A block is followed by one byte of JUNK, which must survive. */
struct block {
	size_t size;
	_Alignas(max_align_t) unsigned char bytes[];
};

char console[4096];
int cold, cross_calls, cache_flushes, outstanding, failing_step;
size_t kmem_bytes;
psize_t physmem = 1UL << 16;

bool
step_fails(void)
{
	return failing_step > 0 && --failing_step == 0;
}

void
console_printf(const char *format, ...)
{
	size_t used = strlen(console);
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(console + used, sizeof(console) - used, format, arguments);
	va_end(arguments);
}

size_t
strlcpy(char *to, const char *from, size_t size)
{
	return (size_t)snprintf(to, size, "%s", from);
}

uint64_t
xc_broadcast(unsigned flags, void (*call)(void *, void *), void *a, void *b)
{
	ATF_REQUIRE(flags == 0 && !cold);
	call(a, b);
	outstanding++;
	return (uint64_t)++cross_calls;
}

void
xc_wait(uint64_t ticket)
{
	ATF_REQUIRE_EQ((uint64_t)cross_calls, ticket);
	outstanding--;
}

void
cpu_idcache_wbinv_range(vaddr_t start, vsize_t size)
{
	__builtin___clear_cache((char *)start, (char *)start + size);
	cache_flushes++;
}

void
wbinvd(void)
{
	cache_flushes++;
}

void *
kmem_alloc(size_t size, unsigned flags)
{
	struct block *block;

	ATF_REQUIRE(size > 0);
	if (flags == KM_NOSLEEP && step_fails())
		return NULL;
	block = malloc(sizeof(*block) + size + 1);
	ATF_REQUIRE(block != NULL);
	block->size = size;
	kmem_bytes += size;
	outstanding++;
	return memset(block->bytes, JUNK, size + 1);
}

void *
kmem_zalloc(size_t size, unsigned flags)
{
	ATF_REQUIRE_EQ(KM_SLEEP, flags);
	return memset(kmem_alloc(size, flags), 0, size);
}

/* The block is spoilt but kept, so that any later use of it shows. */
void
kmem_free(void *memory, size_t size)
{
	struct block *block = (struct block *)memory - 1;

	ATF_REQUIRE_EQ(block->size, size);
	ATF_REQUIRE_EQ(JUNK, block->bytes[size]);
	memset(block, JUNK, sizeof(*block) + size);
	kmem_bytes -= size;
	outstanding--;
}
