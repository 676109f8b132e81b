/* What the helper modules written in C share. */
#ifndef HELPER_H
#define HELPER_H

#include <sys/kmem.h>
#include <sys/module.h>
#include <sys/systm.h>

/* A false condition fails the request that is running this code. */
#define CHECK(condition)         \
	((condition) ? (void)0 : \
		       panic("%s:%d: %s", __FILE__, __LINE__, #condition))

#define SECTION(name) __attribute__((__used__, __section__(name)))
#define NOINLINE      __attribute__((__noinline__))
#define WEAK	      __attribute__((__weak__))

/* The compiler must then leave the value to the loader. */
#define OPAQUE(pointer) opaque((uintptr_t)(pointer))

static inline uintptr_t
opaque(volatile uintptr_t value)
{
	return value;
}

#endif
