/* Files: those in the boot image, while it lasts, and the workstation's. */
#include "kernel.h"

#define BLOCKS	  4
#define MIN(a, b) ((a) < (b) ? (a) : (b))

static const unsigned char *boot_image;
static size_t boot_size;

/* These cache the open file, since a trip for each section is too slow. */
static struct block {
	size_t start, size;
	unsigned char bytes[FILE_BLOCK_BYTES];
} blocks[BLOCKS];
static size_t file_size;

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

/* The block that starts at an offset, in place of the one fetched first. */
static int
fetch_block(size_t start, const struct block **result)
{
	static size_t victim;
	struct block *block;
	unsigned char range[8];
	int error;

	for (*result = blocks; *result < blocks + BLOCKS; (*result)++) {
		if ((*result)->size != 0 && (*result)->start == start)
			return 0;
	}
	*result = block = &blocks[victim++ % BLOCKS];
	block->start = start;
	block->size = MIN(file_size - start, FILE_BLOCK_BYTES);
	put_number(range, (uint32_t)start);
	put_number(range + 4, (uint32_t)block->size);
	error = channel_ask(MESSAGE_READ, range, sizeof(range), block->bytes,
	    block->size);
	if (error != 0)
		block->size = 0;
	return error;
}

static int
read_remote(void *cookie, void *buffer, size_t size, size_t offset)
{
	(void)cookie;
	if (offset > file_size || size > file_size - offset)
		return EINVAL;
	for (size_t part, done = 0; done < size; done += part) {
		size_t skip = (offset + done) % FILE_BLOCK_BYTES;
		const struct block *block;
		int error = fetch_block(offset + done - skip, &block);

		if (error != 0)
			return error;
		part = MIN(size - done, block->size - skip);
		memcpy((char *)buffer + done, block->bytes + skip, part);
	}
	return 0;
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
	source->size = file_size = get_number(size);
	for (size_t i = 0; i < BLOCKS; i++)
		blocks[i].size = 0;
	return 0;
}
