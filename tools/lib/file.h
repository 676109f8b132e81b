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

/*
 * This is quicker for a large file, but the bytes have no zero and are not to
 * be written or freed. If the file shrinks, touching them ends the command
 * with a message. Before trusting what was read, call check_mapped_file().
 */
struct file map_file(const char *path, size_t limit);
void check_mapped_file(void);

/*
 * If this output is also standard output, send what the command prints from
 * now on to standard error, so that the two are not mixed. NULL is ignored.
 */
void reserve_output(const char *path);

/*
 * The file gets all of the new contents, or stays as it was. A symbolic link
 * is written through, and a pipe or device is simply written to.
 */
void replace_file(const char *path, const void *, size_t);

/*
 * For what can be made again. The old file goes once the new one is written,
 * and so the file system does not hurry that to the disk.
 */
void remake_file(const char *path, const void *, size_t);

bool is_same_file(const char *, const char *);

#endif
