/* All that the loader takes from its surroundings. */
#ifndef KOBJ_TYPES_H
#define KOBJ_TYPES_H

/* A kernel that hides the compiler's headers names one of its own. */
#ifdef KLD_TYPES_HEADER
#include KLD_TYPES_HEADER
#else
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#endif

#include <kobj/config.h>

/* An address where a module runs. */
typedef unsigned long kld_addr_t;

/* A program that holds the loaders of several targets makes this static. */
#ifndef KLD_PER_TARGET
#define KLD_PER_TARGET
#endif

#endif
