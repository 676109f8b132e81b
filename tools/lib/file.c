#include <sys/mman.h>
#include <sys/stat.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "lib/cli.h"
#include "lib/file.h"

#define MOST_LINKS 40
#define SHRANK	   ": the file shrank while it was being read"

/* The signal handler needs to know the file that is mapped. */
static struct file mapped;
static int mapped_fd;

/* The output that stands for standard output, and where that has gone. */
static const char *reserved_path;
static int reserved_fd;

static void
check_size(const char *path, int fd, size_t size)
{
	struct stat status;

	if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode) &&
	    (size_t)status.st_size < size)
		errx(1, "%s" SHRANK, path);
}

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
	check_size(path, fd, (size_t)status.st_size);
	file.bytes[file.size] = '\0';
	close(fd);
	return file;
}

/* Any other fault comes again on return, and is then fatal. */
static void
on_bus_error(int number __attribute__((unused)), siginfo_t *info,
    void *context __attribute__((unused)))
{
	const char *parts[] = { "kobj: ", mapped.path, SHRANK "\n" };

	if ((uintptr_t)info->si_addr - (uintptr_t)mapped.bytes >= mapped.size)
		return;
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		if (write(STDERR_FILENO, parts[i], strlen(parts[i])) < 0)
			break;
	}
	_exit(1);
}

/* A pipe cannot be mapped, nor an empty file. */
struct file
map_file(const char *path, size_t limit)
{
	struct sigaction action = { .sa_sigaction = on_bus_error,
		.sa_flags = (int)(SA_SIGINFO | SA_RESETHAND) };
	struct file file = { path, NULL, 0 };
	struct stat status;

	if (mapped.bytes != NULL || stat(path, &status) != 0 ||
	    !S_ISREG(status.st_mode) ||
	    (file.size = (size_t)status.st_size) == 0 || file.size > limit)
		return read_file(path, limit);
	if ((mapped_fd = open(path, O_RDONLY)) < 0 ||
	    (file.bytes = mmap(NULL, file.size, PROT_READ, MAP_PRIVATE,
		 mapped_fd, 0)) == MAP_FAILED)
		err(1, "%s", path);
	mapped = file;
	sigaction(SIGBUS, &action, NULL);
	return file;
}

/* What is lost from the new last page reads as zeros, with no signal. */
void
check_mapped_file(void)
{
	if (mapped.bytes != NULL)
		check_size(mapped.path, mapped_fd, mapped.size);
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

static bool
is_standard_output(const char *path)
{
	struct stat a, b;

	return stat(path, &a) == 0 && fstat(STDOUT_FILENO, &b) == 0 &&
	    a.st_dev == b.st_dev && a.st_ino == b.st_ino && !S_ISCHR(a.st_mode);
}

void
reserve_output(const char *path)
{
	if (path == NULL || !is_standard_output(path))
		return;
	reserved_path = path;
	if ((reserved_fd = dup(STDOUT_FILENO)) < 0 ||
	    dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
		err(1, "%s", path);
}

/*
 * Find the name at the end of any symbolic links, which need not exist yet.
 * False if one of them stands for an open file, as /dev/fd/3 does.
 */
static bool
follow_links(const char *path, char name[PATH_MAX])
{
	struct stat status, descriptors;
	bool has_descriptors = stat("/proc/self/fd", &descriptors) == 0;
	char link[PATH_MAX];
	ssize_t size = snprintf(link, sizeof(link), "%s", path);

	name[0] = '\0';
	for (int count = 0; count <= MOST_LINKS; count++) {
		const char *slash = strrchr(name, '/');
		size_t kept = slash && link[0] != '/' ?
		    (size_t)(slash + 1 - name) :
		    0;

		if (kept + (size_t)size >= PATH_MAX)
			errx(1, "%s: %s", path, strerror(ENAMETOOLONG));
		memcpy(name + kept, link, (size_t)size);
		name[kept + (size_t)size] = '\0';
		if (lstat(name, &status) != 0)
			return true;
		if (has_descriptors && status.st_dev == descriptors.st_dev)
			return false;
		if ((size = readlink(name, link, sizeof(link))) < 0)
			return true;
	}
	errx(1, "%s: %s", path, strerror(ELOOP));
}

static void
write_stream(const char *path, FILE *stream, const void *bytes, size_t size)
{
	if (!write_and_close(stream, bytes, size))
		err(1, "%s", path);
}

/* A file that is open already is added to, as its opener would expect. */
static void
write_file(const char *path, const void *bytes, size_t size, bool unlink_first)
{
	mode_t mask = umask(0);
	char name[PATH_MAX];
	struct stat status;
	bool exists = stat(path, &status) == 0;

	umask(mask);
	if (!exists && errno != ENOENT)
		err(1, "%s", path);
	if (reserved_path == NULL)
		reserve_output(path);
	if (reserved_path != NULL && strcmp(path, reserved_path) == 0)
		write_stream(path, fdopen(reserved_fd, "w"), bytes, size);
	else if ((exists && !S_ISREG(status.st_mode)) ||
	    !follow_links(path, name))
		write_stream(path, fopen(path, "a"), bytes, size);
	else
		write_and_rename(name,
		    exists ? status.st_mode & 0777 : 0666 & ~mask, bytes, size,
		    exists && unlink_first);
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
