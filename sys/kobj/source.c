/*
 * Reading the file. Whoever calls these has checked the span. Each byte is
 * judged after it is read, so a file that changes can do no more harm than
 * one that was bad from the start.
 */
#include "object.h"

/* A multiple of the size of every ELF record. */
#define WINDOW_SIZE 15360U

int
kld_truncated(const struct kld_object *object, const char *what)
{
	return kld_fail(object, KLD_EINVAL,
	    "the file is truncated: it has %u bytes, and ends before %s does",
	    (unsigned)object->source.size, what);
}

/* Behind kld_read(), for a source that is not memory. */
int
kld_read_by_callback(const struct kld_object *object, void *buffer, size_t size,
    size_t offset)
{
	const struct kld_source *source = &object->source;
	int error = source->read(source->cookie, buffer, size, offset);

	if (error == 0)
		return 0;
	return kld_fail(object, error,
	    "cannot read the file at offset 0x%lx (error %u)",
	    (unsigned long)offset, (unsigned)error);
}

/* Behind kld_view(), for a source that is not memory. */
const void *
kld_fill_window(struct kld_object *object, size_t offset, size_t *size,
    int *error)
{
	*error = KLD_ENOMEM;
	if (object->window == NULL &&
	    (object->window = kld_alloc_raw(object, 1, WINDOW_SIZE)) == NULL)
		return NULL;
	if (*size > WINDOW_SIZE)
		*size = WINDOW_SIZE;
	*error = kld_read(object, object->window, *size, offset);
	return *error ? NULL : object->window;
}

/* Strides by the limit, and so looks at very few of the bytes. */
static bool
has_longer_name(const struct kld_strings *strings, size_t limit)
{
	for (size_t start = 0; strings->size - start > limit;) {
		size_t end = start + limit;

		while (strings->text[end] != '\0') {
			if (end-- == start)
				return true;
		}
		start = end + 1;
	}
	return false;
}

int
kld_read_strings(const struct kld_object *object,
    const struct kld_section *section, struct kld_strings *strings)
{
	size_t size = section->size;
	int error;

	strings->size = size;
	strings->text = kld_alloc_raw(object, 1, size + KLD_STRING_PADDING);
	if (strings->text == NULL)
		return KLD_ENOMEM;
	__builtin_memset(strings->text + size, 0, KLD_STRING_PADDING);
	error = kld_read(object, strings->text, size, section->file_offset);
	if (error)
		return error;
	if (size != 0 && strings->text[size - 1] != '\0')
		return kld_fail(object, KLD_ENOEXEC,
		    "the last name in a string table has no end");
	if (has_longer_name(strings, object->limits.name_length))
		return kld_past_limit(object, "the length of a name",
		    object->limits.name_length);
	return 0;
}

void
kld_close_source(struct kld_object *object)
{
	kld_free(object, object->window, 1, WINDOW_SIZE);
	object->window = NULL;
}
