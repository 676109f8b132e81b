/* Files that people take for modules. */
#ifndef KOBJ_INPUT_FOREIGN_H
#define KOBJ_INPUT_FOREIGN_H

#include <kobj/types.h>

/* Say what a file is that does not begin as ELF does, and what to do. */
const char *kld_describe_foreign(const void *start, size_t size);

#endif
