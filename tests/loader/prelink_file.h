/* This stands apart because the tools' elf.h and libc's cannot meet. */
#ifndef TESTS_PRELINK_FILE_H
#define TESTS_PRELINK_FILE_H

#include <kobj/loader.h>

#include "lib/file.h"

/* The bytes of the result are for free(), or NULL if the module is refused. */
struct file prelink_file(const struct file *, const struct kld_order_text *,
    bool keeps_symbols);

/* Whether any relocation of a module uses the GOT. */
bool uses_got(const struct file *);

#endif
