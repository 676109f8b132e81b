#include <sys/uio.h>

#include <string.h>

#include "lib/cli.h"
#include "lib/frame.h"

void
frame_start(struct frame *frame, uint32_t code)
{
	frame->code = code;
	frame->size = 0;
}

void
frame_of_number(struct frame *frame, uint32_t code, uint32_t number)
{
	frame->code = code;
	frame->size = sizeof(number);
	put_number(frame->bytes, number);
}

void
frame_add_word(struct frame *frame, const char *word)
{
	size_t size = strlen(word) + 1;

	if (size > FRAME_MAX - frame->size)
		errx(1,
		    "a name or value is too long: a request has at most "
		    "%d bytes",
		    FRAME_MAX);
	memcpy(frame->bytes + frame->size, word, size);
	frame->size += size;
}

void
frame_add_integer(struct frame *frame, bool negative,
    unsigned long long magnitude)
{
	char word[32];

	snprintf(word, sizeof(word), "%s%llu", negative ? "-" : "", magnitude);
	frame_add_word(frame, word);
}

bool
frame_read(struct frame *frame, frame_reader *reader, void *arg)
{
	unsigned char header[FRAME_HEADER];

	if (!reader(arg, header, sizeof(header)))
		return false;
	frame->code = get_number(header);
	frame->size = get_number(header + 4);
	if (frame->size > FRAME_MAX)
		return false;
	frame->bytes[frame->size] = '\0';
	return reader(arg, frame->bytes, frame->size);
}

bool
frame_write(const struct frame *frame, int fd)
{
	unsigned char header[FRAME_HEADER];
	const struct iovec parts[] = {
		{ header, sizeof(header) },
		{ (void *)frame->bytes, frame->size },
	};

	put_number(header, frame->code);
	put_number(header + 4, (uint32_t)frame->size);
	return writev(fd, parts, 2) == (ssize_t)(sizeof(header) + frame->size);
}
