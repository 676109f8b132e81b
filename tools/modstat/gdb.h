#ifndef MODSTAT_GDB_H
#define MODSTAT_GDB_H

#include <stddef.h>

/*
 * Print a script for the module that was loaded from a path, given the words
 * of its map. The original may be NULL. This exits on failure.
 */
void print_gdb_script(const char *path, const char *original, char **words,
    size_t rows);

#endif
