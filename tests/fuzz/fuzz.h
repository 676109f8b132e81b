/* What the fuzzers share. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <assert.h>
#include <string.h>

#include "lib/cli.h"
#include "lib/file.h"

#include "../loader/recorder.h"

/* Nothing reads the padding of a module's e_ident, so it steers the fuzzers. */
enum { OPTIONS = 9, FEATURES, MORE_FEATURES, PLACE, HOOK, CALL, CHANGE };

#define ORDERED 0x04U /* in OPTIONS, beside KLD_LAZY and KLD_SPLIT_INIT */

int LLVMFuzzerTestOneInput(const uint8_t *, size_t);

/* The input says how the kernel's features differ from the usual ones. */
static inline void
vary_features(struct kld_port *port, const uint8_t *data)
{
	port->features ^= data[FEATURES] | (unsigned)data[MORE_FEATURES] << 8;
}

/* The input as read_file() would give it. */
static inline struct file
file_of(const uint8_t *data, size_t size)
{
	return (struct file){ "input", memcpy(ecalloc(size + 1, 1), data, size),
		size };
}

#endif
