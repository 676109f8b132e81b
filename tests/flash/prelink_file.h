/* This stands apart because the tools' elf.h and libc's cannot meet. */
#ifndef TESTS_PRELINK_FILE_H
#define TESTS_PRELINK_FILE_H

#include "lib/file.h"

/* It aborts if it fails. The bytes of the result are for free(). */
struct file prelink_file(const struct file *);

#endif
