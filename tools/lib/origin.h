/*
 * What a prelinked module records of the file that it was made from, for a
 * debugger. The loader never reads it.
 *
 * The section holds strings. The first is the original's path. Each other is
 * about one of the original's sections, as "INDEX+OFFSET NAME" in hexadecimal:
 * it lies so far into the row of the prelinked module's map that has the index.
 */
#ifndef LIB_ORIGIN_H
#define LIB_ORIGIN_H

#define ORIGIN_SECTION ".kobj.origin"

#endif
