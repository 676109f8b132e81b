#include <sys/mman.h>
#include <sys/stat.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "lib/cli.h"
#include "lib/file.h"

struct file
read_file(const char *path, size_t limit)
{
	struct file file = { path, NULL, 0 };
	int fd = open(path, O_RDONLY);
	struct stat status;
	size_t room = 0;
	ssize_t count;

	if (fd < 0 || fstat(fd, &status) != 0)
		err(1, "%s", path);
	do {
		if (file.size > limit || (size_t)status.st_size > limit)
			errx(1, "%s: the file's size is past the limit of %zu",
			    path, limit);
		if (file.size == room) {
			room += (size_t)status.st_size + room + BUFSIZ;
			file.bytes = ereallocarray(file.bytes, room, 1);
		}
		if ((count = read(fd, file.bytes + file.size,
			 room - file.size)) < 0)
			err(1, "%s", path);
		file.size += (size_t)count;
	} while (count != 0);
	file.bytes[file.size] = '\0';
	close(fd);
	return file;
}

/* A pipe cannot be mapped, nor an empty file. */
struct file
map_file(const char *path, size_t limit)
{
	struct file file = { path, NULL, 0 };
	struct stat status;
	int fd;

	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
	    (file.size = (size_t)status.st_size) == 0 || file.size > limit)
		return read_file(path, limit);
	if ((fd = open(path, O_RDONLY)) < 0 ||
	    (file.bytes = mmap(NULL, file.size, PROT_READ, MAP_PRIVATE, fd,
		 0)) == MAP_FAILED)
		err(1, "%s", path);
	close(fd);
	return file;
}

static bool
write_and_close(FILE *stream, const void *bytes, size_t size)
{
	bool written = stream != NULL && fwrite(bytes, 1, size, stream) == size;

	return stream != NULL && fclose(stream) == 0 && written;
}

/* Signals wait, so that none leaves the temporary file behind. */
static void
write_and_rename(const char *path, mode_t mode, const void *bytes, size_t size,
    bool unlink_first)
{
	size_t length = strlen(path) + sizeof(".XXXXXX");
	char *temporary = ecalloc(length, 1);
	sigset_t all, before;
	int fd;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	snprintf(temporary, length, "%s.XXXXXX", path);
	if ((fd = mkstemp(temporary)) < 0)
		err(1, "%s", path);
	if (fchmod(fd, mode) != 0 ||
	    !write_and_close(fdopen(fd, "w"), bytes, size) ||
	    (unlink_first && unlink(path) != 0) ||
	    rename(temporary, path) != 0) {
		warn("%s", path);
		unlink(temporary);
		exit(1);
	}
	sigprocmask(SIG_SETMASK, &before, NULL);
	free(temporary);
}

static void
write_file(const char *path, const void *bytes, size_t size, bool unlink_first)
{
	mode_t mask = umask(0);
	struct stat status;
	char *real;

	umask(mask);
	if (stat(path, &status) != 0) {
		write_and_rename(path, 0666 & ~mask, bytes, size, false);
	} else if (!S_ISREG(status.st_mode)) {
		if (!write_and_close(fopen(path, "w"), bytes, size))
			err(1, "%s", path);
	} else {
		if ((real = realpath(path, NULL)) == NULL)
			err(1, "%s", path);
		write_and_rename(real, status.st_mode & 0777, bytes, size,
		    unlink_first);
		free(real);
	}
}

void
replace_file(const char *path, const void *bytes, size_t size)
{
	write_file(path, bytes, size, false);
}

void
remake_file(const char *path, const void *bytes, size_t size)
{
	write_file(path, bytes, size, true);
}

bool
is_same_file(const char *one, const char *other)
{
	struct stat a, b;

	return stat(one, &a) == 0 && stat(other, &b) == 0 &&
	    a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
