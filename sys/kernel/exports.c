/* What every machine offers to modules. Compiler helpers export themselves. */
#include "kernel.h"

const char ostype[] = "kobj";
EXPORT_AS(ostype, ostype, 0);

EXPORT(printf);
EXPORT(vprintf);
EXPORT(snprintf);
EXPORT(vsnprintf);
EXPORT(puts);
EXPORT(putchar);
EXPORT(panic);

EXPORT(memcpy);
EXPORT(memmove);
EXPORT(memset);
EXPORT(memcmp);
EXPORT(strlen);
EXPORT(strcmp);
/* Clang calls this for a memcmp() that is only compared with zero. */
EXPORT_AS(bcmp, memcmp, KLD_FUNCTION);

EXPORT(kmem_alloc);
EXPORT(kmem_zalloc);
EXPORT(kmem_free);
EXPORT(kmem_available);

EXPORT(module_load);
EXPORT(module_unload);
EXPORT(prop_dictionary_get_bool);
EXPORT(prop_dictionary_get_int);
EXPORT(prop_dictionary_get_int64);
EXPORT(prop_dictionary_get_string);
