/* A buffer that grows. */
#include <string.h>

#include "lib/cli.h"
#include "prelink.h"

size_t
append(struct bytes *bytes, const void *more, size_t size)
{
	size_t offset = bytes->size;

	bytes->size += size;
	if (bytes->size >= bytes->room) {
		bytes->room = 2 * bytes->size + 1;
		bytes->start = ereallocarray(bytes->start, bytes->room, 1);
	}
	if (more != NULL)
		memcpy(bytes->start + offset, more, size);
	else
		memset(bytes->start + offset, 0, size);
	return offset;
}

size_t
append_string(struct bytes *bytes, const char *string)
{
	return append(bytes, string, strlen(string) + 1);
}

void
put_little(unsigned char *bytes, size_t size, uint64_t number)
{
	for (size_t i = 0; i < size; i++, number >>= 8)
		bytes[i] = (unsigned char)number;
}
