/* NetBSD compiles a kernel into one directory, where stubs.o is taken. */

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "../kobj/stubs.c"

#include <stubs.c>
/* NOLINTEND(bugprone-suspicious-include) */
