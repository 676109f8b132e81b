/* What the fuzzers share. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <assert.h>
#include <string.h>

#include "lib/cli.h"
#include "lib/file.h"

#include "../loader/recorder.h"

int LLVMFuzzerTestOneInput(const uint8_t *, size_t);

/* The input as read_file() would give it. */
static inline struct file
file_of(const uint8_t *data, size_t size)
{
	return (struct file){ "input", memcpy(ecalloc(size + 1, 1), data, size),
		size };
}

#endif
