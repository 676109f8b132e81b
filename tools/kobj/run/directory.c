/*
 * The session's private directory. The emulator runs in it, and is given
 * only its fixed names, so no name of the user's can be read as a command.
 */
#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <unistd.h>

#include "run.h"

static char *directory;

char *
format_string(const char *format, ...)
{
	va_list args;
	size_t size;
	char *string;

	va_start(args, format);
	size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
	va_end(args);
	string = ecalloc(size, 1);
	va_start(args, format);
	vsnprintf(string, size, format, args);
	va_end(args);
	return string;
}

const char *
directory_create(void)
{
	const char *parent = getenv("TMPDIR");
	char *template;

	if (parent == NULL || *parent == '\0')
		parent = "/tmp";
	template = format_string("%s/kobj.XXXXXX", parent);
	if (!mkdtemp(template) || !(directory = realpath(template, NULL)))
		err(1, "cannot make a directory in %s", parent);
	free(template);
	atexit(directory_remove);
	setenv(SESSION_VARIABLE, directory, 1);
	return directory;
}

void
directory_remove(void)
{
	DIR *entries = opendir(directory);
	const struct dirent *entry;

	if (entries == NULL)
		return;
	while ((entry = readdir(entries)) != NULL)
		unlinkat(dirfd(entries), entry->d_name, 0);
	closedir(entries);
	rmdir(directory);
}

FILE *
directory_new_file(const char *name)
{
	int fd = session_open(name, O_WRONLY | O_CREAT | O_EXCL);
	FILE *file = fd < 0 ? NULL : fdopen(fd, "w");

	if (file == NULL)
		err(1, "%s/%s", directory, name);
	return file;
}
