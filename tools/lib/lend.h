/* Lending the workstation's files to the reference kernel. */
#ifndef LIB_LEND_H
#define LIB_LEND_H

#include <stdio.h>

#include "lib/frame.h"

/* A file that can be read at any offset, even if the path names a pipe. */
FILE *lend_open(const char *path, size_t *size);

/* Turn a MESSAGE_OPEN or a MESSAGE_READ into its answer. */
void lend_answer(struct frame *);

#endif
