/* The kernel's console and its part of the C library. */
#ifndef SYS_SYSTM_H
#define SYS_SYSTM_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <sys/errno.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PRINTF_LIKE(string, first) \
	__attribute__((__format__(__printf__, string, first)))

extern const char ostype[];

/* All of C's conversions but %n and those of floating point. */
int printf(const char *, ...) PRINTF_LIKE(1, 2);
int vprintf(const char *, va_list) PRINTF_LIKE(1, 0);
int snprintf(char *, size_t, const char *, ...) PRINTF_LIKE(3, 4);
int vsnprintf(char *, size_t, const char *, va_list) PRINTF_LIKE(3, 0);
int puts(const char *);
int putchar(int);

/* Abandon the request that is running this module, as a fault would. */
void panic(const char *, ...) PRINTF_LIKE(1, 2) __attribute__((__noreturn__));

void *memcpy(void *, const void *, size_t);
void *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t);
size_t strlen(const char *);
int strcmp(const char *, const char *);

#ifdef __cplusplus
}
#endif

#endif
