/* What zlib and libiberty call, beyond the reference kernel's exports. */
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "workload.h"

#define HEADER 16 /* holds a block's size, and keeps its alignment */

void *
malloc(size_t size)
{
	char *block = kmem_alloc(HEADER + size, KM_SLEEP);

	if (block == NULL)
		abort();
	*(size_t *)block = size;
	return block + HEADER;
}

static size_t
size_of(void *memory)
{
	return *(size_t *)((char *)memory - HEADER);
}

void
free(void *memory)
{
	if (memory != NULL)
		kmem_free((char *)memory - HEADER, HEADER + size_of(memory));
}

void *
calloc(size_t count, size_t size)
{
	return memset(malloc(count * size), 0, count * size);
}

void *
realloc(void *old, size_t size)
{
	void *new = malloc(size);

	if (old != NULL)
		memcpy(new, old, size < size_of(old) ? size : size_of(old));
	free(old);
	return new;
}

void
abort(void)
{
	__builtin_trap();
}

size_t
strnlen(const char *string, size_t limit)
{
	size_t length = 0;

	while (length < limit && string[length] != '\0')
		length++;
	return length;
}

char *
strcpy(char *to, const char *from)
{
	return memcpy(to, from, strlen(from) + 1);
}

char *
strncpy(char *to, const char *from, size_t size)
{
	return memcpy(memset(to, 0, size), from, strnlen(from, size));
}

int
sprintf(char *buffer, const char *format, ...)
{
	va_list args;
	int length;

	va_start(args, format);
	length = vsnprintf(buffer, INT_MAX, format, args);
	va_end(args);
	return length;
}

int
isalnum(int c)
{
	return (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}
