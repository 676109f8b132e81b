/* Where a module's files lie. */
#include "internal.h"

static char *
append(char *end, const char *text)
{
	while ((*end = *text++) != '\0')
		end++;
	return end;
}

bool
kmod_is_path(const char *name)
{
	while (*name != '\0' && *name != '/' && *name != '.')
		name++;
	return *name != '\0';
}

size_t
kmod_path_size(const char *directory, const char *name)
{
	return strlen(directory) + 2 * strlen(name) + sizeof("//.order");
}

void
kmod_file_path(char *path, const char *directory, const char *name)
{
	if (kmod_is_path(name)) {
		append(path, name);
		return;
	}
	path = append(append(path, directory), "/");
	path = append(append(path, name), "/");
	append(append(path, name), ".kmod");
}

bool
kmod_order_path(char *path, const char *file_path)
{
	const size_t suffix = sizeof(".kmod") - 1;
	char *end = append(path, file_path);

	if ((size_t)(end - path) < suffix || strcmp(end - suffix, ".kmod") != 0)
		return false;
	append(end - suffix, ".order");
	return true;
}
