/* The kernel's allocator. */
#ifndef SYS_KMEM_H
#define SYS_KMEM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Nothing sleeps in the reference kernel: with either, failure is NULL. */
#define KM_SLEEP   1
#define KM_NOSLEEP 2

void *kmem_alloc(size_t, int);
void *kmem_zalloc(size_t, int);
/* The size must be the one that was asked for. */
void kmem_free(void *, size_t);

/* Bytes that neither the allocator nor a module's segments have taken. */
int kmem_available(void);

#ifdef __cplusplus
}
#endif

#endif
