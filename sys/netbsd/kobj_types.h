/* NetBSD's kernel is built without the compiler's headers. */
#ifndef KOBJ_NETBSD_TYPES_H
#define KOBJ_NETBSD_TYPES_H

#include <sys/null.h>
#include <sys/stdarg.h>
#include <sys/stdint.h>
#include <sys/types.h>

/* libkern.h has this too, among many names that the loader does not need. */
#ifndef offsetof
#define offsetof(type, member) __builtin_offsetof(type, member)
#endif

#endif
