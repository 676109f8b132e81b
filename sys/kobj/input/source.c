/*
 * Reading the file. Each byte is judged after it is read, so a file that
 * changes can do no more harm than one that was bad from the start.
 */
#include "input.h"

/* A window is this part of the file, up to a size. */
#define WINDOW_SHARE   16U
#define LARGEST_WINDOW 16384U

KLD_STAGE bool
kld_check_span(const struct kld_reader *reader, const char *what,
    kld_addr_t offset, kld_addr_t size)
{
	size_t end = reader->source.size;

	return KLD_LIKELY(offset <= end && size <= end - offset) ||
	    KLD_FAIL(reader->context, KLD_CAUSE_TRUNCATED, NULL,
		"the file is truncated: it has %u bytes, and ends before %s does",
		(unsigned)end, what);
}

KLD_STAGE bool
kld_read_by_hook(const struct kld_reader *reader, void *buffer, size_t size,
    size_t offset)
{
	const struct kld_source *source = &reader->source;
	int error = size ? source->read(source->cookie, buffer, size, offset) :
			   0;

	return error == 0 ||
	    KLD_HOOK_FAILED(reader->context, error, KLD_CAUSE_READ, NULL,
		"cannot read the file at offset 0x%lx (error %u)",
		(unsigned long)offset, (unsigned)error);
}

/* A prelinked table is decoded by reading a little past each entry. */
static bool
open_window(struct kld_reader *reader)
{
	size_t size = reader->source.size / WINDOW_SHARE;

	if (size > LARGEST_WINDOW)
		size = LARGEST_WINDOW;
	if (size > sizeof(reader->small_window)) {
		reader->window = kld_alloc(reader->context, &reader->scratch, 1,
		    size);
	} else {
		reader->window = reader->small_window;
		size = sizeof(reader->small_window);
	}
	reader->window_size = size - KLD_PRELINK_PADDING;
	return reader->window != NULL;
}

/* The largest multiple of a unit in some room. Not every CPU can divide. */
static size_t
whole_units(size_t room, size_t unit)
{
	size_t rest = room, step = unit;

	while (step <= room / 2)
		step *= 2;
	for (; step >= unit; step /= 2) {
		if (rest >= step)
			rest -= step;
	}
	return room - rest;
}

/* A build that does not care for speed reads one unit at a time. */
KLD_STAGE const void *
kld_fill_window(struct kld_reader *reader, size_t offset, size_t *size,
    size_t unit)
{
	unsigned char *window;

	if (KLD_CONFIG_FAST) {
		if (reader->window == NULL && !open_window(reader))
			return NULL;
		window = reader->window;
		if (*size > reader->window_size)
			*size = whole_units(reader->window_size, unit);
	} else {
		window = reader->small_window;
		if (*size > unit)
			*size = unit;
	}
	return kld_read(reader, window, *size, offset) ? window : NULL;
}

/* This strides by the limit, and so looks at very few of the bytes. */
static bool
has_longer_name(const char *text, size_t size, size_t limit)
{
	for (size_t start = 0; size - start > limit;) {
		size_t end = start + limit;

		while (text[end] != '\0') {
			if (end-- == start)
				return true;
		}
		start = end + 1;
	}
	return false;
}

/* The copy is padded, and every name in it ends. */
KLD_STAGE const char *
kld_read_strings(const struct kld_input *input, size_t offset, size_t size)
{
	struct kld_context *context = input->context;
	size_t limit = KLD_LIMIT(context, name_length, NAME_LENGTH);
	char *text = kld_alloc(context, input->kept, 1,
	    size + KLD_NAME_PADDING);

	if (text == NULL || !kld_read(input->reader, text, size, offset))
		return NULL;
	__builtin_memset(text + size, 0, KLD_NAME_PADDING);
	if (size != 0 && text[size - 1] != '\0')
		(void)KLD_MALFORMED(context,
		    "the last name in a string table has no end");
	else if (has_longer_name(text, size, limit))
		(void)KLD_PAST_LIMIT(context, "the length of a name", limit);
	else
		return text;
	return NULL;
}
