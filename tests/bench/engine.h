/*
 * One build of the loader behind a port, as a shared object, so that several
 * builds and releases can be timed in one process.
 */
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include <stdbool.h>
#include <stddef.h>

/* How the port keeps the kernel's symbols. */
enum lookup {
	SIZED_TABLE, /* 32,768 buckets */
	SMALL_TABLE, /* the 64 of the manual's port */
	BINARY_SEARCH /* in its resolve hook, as ksyms does */
};

struct engine {
	/* The names are sorted. They lie just below the base, in reach. */
	void (*boot)(char *const *names, size_t count, unsigned long base,
	    unsigned features, enum lookup);
	/* Memory comes from here on, and is never used twice. */
	void (*give_memory)(unsigned char *);
	/* Load and unload a file. The result is the peak of tables, or 0. */
	size_t (*load)(const void *file, size_t size, bool by_hook);
};

#endif
