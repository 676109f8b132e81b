/* Whole files. Each function exits on failure. */
#ifndef LIB_FILE_H
#define LIB_FILE_H

#include <stdbool.h>
#include <stddef.h>

/* From malloc(). A zero follows the bytes, and is not counted. */
struct file {
	const char *path;
	char *bytes;
	size_t size;
};

/* A file larger than the limit is refused without being read. */
struct file read_file(const char *path, size_t limit);

/* Quicker for a large file, but not to be written or freed, and with no zero.
 */
struct file map_file(const char *path, size_t limit);

/* The file gets all of the new contents, or stays as it was. */
void replace_file(const char *path, const void *, size_t);

/*
 * For what can be made again. The old file goes once the new one is written,
 * and so the file system does not hurry that to the disk.
 */
void remake_file(const char *path, const void *, size_t);

bool is_same_file(const char *, const char *);

#endif
