/* The string functions. Copies go a word at a time where alignment allows. */
#include <sys/systm.h>

typedef unsigned long __attribute__((may_alias)) word;

static bool
is_aligned(const void *pointer)
{
	return (uintptr_t)pointer % sizeof(word) == 0;
}

/* This copies upwards, which memmove() counts on. */
void *
memcpy(void *destination, const void *source, size_t size)
{
	unsigned char *to = destination;
	const unsigned char *from = source;

	if (is_aligned(to) && is_aligned(from)) {
		word *to_word = destination;
		const word *from_word = source;

#pragma GCC unroll 4
		for (size_t words = size / sizeof(word); words > 0; words--)
			*to_word++ = *from_word++;
		to = (void *)to_word;
		from = (const void *)from_word;
		size %= sizeof(word);
	}
	while (size-- > 0)
		*to++ = *from++;
	return destination;
}

void *
memmove(void *destination, const void *source, size_t size)
{
	unsigned char *to = destination;
	const unsigned char *from = source;

	if ((uintptr_t)to - (uintptr_t)from >= size)
		return memcpy(destination, source, size);
	while (size-- > 0)
		to[size] = from[size];
	return destination;
}

void *
memset(void *destination, int value, size_t size)
{
	unsigned char *to = destination, byte = (unsigned char)value;
	word *to_word;

	for (; size > 0 && !is_aligned(to); size--)
		*to++ = byte;
	to_word = (void *)to;
#pragma GCC unroll 8
	for (size_t words = size / sizeof(word); words > 0; words--)
		*to_word++ = ~0UL / 0xff * byte;
	to = (void *)to_word;
	for (size %= sizeof(word); size > 0; size--)
		*to++ = byte;
	return destination;
}

int
memcmp(const void *left, const void *right, size_t size)
{
	const unsigned char *a = left, *b = right;

	for (; size > 0; size--, a++, b++) {
		if (*a != *b)
			return *a - *b;
	}
	return 0;
}

size_t
strlen(const char *string)
{
	const char *end = string;

	while (*end != '\0')
		end++;
	return (size_t)(end - string);
}

int
strcmp(const char *a, const char *b)
{
	for (; *a == *b && *a != '\0'; a++)
		b++;
	return (unsigned char)*a - (unsigned char)*b;
}
