#include <sys/stat.h>

#include <errno.h>
#include <unistd.h>

#include "lib/file_server.h"

/* The kernel's numbers, which are NetBSD's, where systems differ. */
enum { KERNEL_ELOOP = 62, KERNEL_ENAMETOOLONG = 63 };

static FILE *
give_up(FILE *file, int error)
{
	if (file != NULL)
		fclose(file);
	errno = error;
	return NULL;
}

/* No more than the kernel could hold is taken from a stream. */
static FILE *
copy_stream(FILE *stream, size_t *size)
{
	FILE *copy = tmpfile();
	char buffer[BUFSIZ];
	size_t got;

	for (*size = 0; copy && *size <= ARENA_SIZE &&
	     (got = fread(buffer, 1, sizeof(buffer), stream)) > 0;
	     *size += got)
		fwrite(buffer, 1, got, copy);
	if (!copy || fflush(copy) != 0 || ferror(copy) || ferror(stream))
		copy = give_up(copy, errno);
	else if (*size > ARENA_SIZE)
		copy = give_up(copy, EFBIG);
	give_up(stream, errno);
	return copy;
}

FILE *
file_server_open(const char *path, size_t *size)
{
	FILE *file = fopen(path, "rb");
	struct stat status;

	if (file == NULL || fstat(fileno(file), &status) != 0)
		return give_up(file, errno);
	if (!S_ISREG(status.st_mode))
		return copy_stream(file, size);
	if (status.st_size > UINT32_MAX)
		return give_up(file, EFBIG);
	*size = (size_t)status.st_size;
	return file;
}

static uint32_t
kernel_errno(int error)
{
	if (error == ENAMETOOLONG)
		return KERNEL_ENAMETOOLONG;
	if (error == ELOOP)
		return KERNEL_ELOOP;
	return (uint32_t)(error <= ERANGE && error != EAGAIN ? error : EIO);
}

static FILE *served;

static void
answer_open(struct frame *frame)
{
	size_t size = 0;

	give_up(served, 0);
	if ((served = file_server_open((char *)frame->bytes, &size)) != NULL)
		frame_of_number(frame, 0, (uint32_t)size);
	else
		frame_start(frame, kernel_errno(errno));
}

static void
answer_read(struct frame *frame)
{
	off_t offset = get_number(frame->bytes);
	size_t size = get_number(frame->bytes + 4);
	bool whole = served != NULL && size <= FRAME_MAX &&
	    pread(fileno(served), frame->bytes, size, offset) == (ssize_t)size;

	frame->code = whole ? 0 : EIO;
	frame->size = whole ? size : 0;
}

void
file_server_answer(struct frame *frame)
{
	if (frame->code == MESSAGE_OPEN)
		answer_open(frame);
	else
		answer_read(frame);
}
