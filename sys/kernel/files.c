/* Files: those in the boot image, while it lasts, and the workstation's. */
#include "kernel.h"

static const unsigned char *boot_image;
static size_t boot_size;

void
files_use_boot_image(const unsigned char *image, size_t size)
{
	boot_image = image;
	boot_size = size;
}

static bool
find_boot_file(const char *path, struct kld_source *source)
{
	for (size_t offset = 0; offset < boot_size;) {
		const unsigned char *frame = boot_image + offset;
		const char *name = (const char *)frame + FRAME_HEADER;
		size_t name_size = get_number(frame);
		size_t size = get_number(frame + 4);

		if (strcmp(name, path) == 0) {
			source->memory = name + name_size;
			source->size = size - name_size;
			return true;
		}
		offset += FRAME_HEADER + size;
	}
	return false;
}

static int
read_remote(void *cookie, void *buffer, size_t size, size_t offset)
{
	int error = 0;

	(void)cookie;
	for (size_t done = 0; done < size && error == 0; done += FRAME_MAX) {
		size_t part = size - done < FRAME_MAX ? size - done : FRAME_MAX;
		unsigned char range[8];

		put_number(range, (uint32_t)(offset + done));
		put_number(range + 4, (uint32_t)part);
		error = channel_ask(MESSAGE_READ, range, sizeof(range),
		    (char *)buffer + done, part);
	}
	return error;
}

int
files_open(void *cookie, const char *path, struct kld_source *source)
{
	size_t path_size = strlen(path) + 1;
	unsigned char size[4];
	int error;

	(void)cookie;
	if (find_boot_file(path, source))
		return 0;
	if (path_size > FRAME_MAX)
		return ENAMETOOLONG;
	error = channel_ask(MESSAGE_OPEN, path, path_size, size, sizeof(size));
	if (error != 0)
		return error;
	source->read = read_remote;
	source->size = get_number(size);
	return 0;
}
