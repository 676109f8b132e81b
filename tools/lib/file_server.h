/* Serving the workstation's files to the reference kernel. */
#ifndef LIB_FILE_SERVER_H
#define LIB_FILE_SERVER_H

#include <stdio.h>

#include "lib/frame.h"

/* A file that can be read at any offset, even if the path names a pipe. */
FILE *file_server_open(const char *path, size_t *size);

/* Turn a MESSAGE_OPEN or a MESSAGE_READ into its answer. */
void file_server_answer(struct frame *);

#endif
