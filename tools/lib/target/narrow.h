/*
 * How large the loader's records that hold pointers are on a 32-bit CPU, in the
 * full build. A compiler for such a CPU checks the numbers.
 */
#ifndef LIB_TARGET_NARROW_H
#define LIB_TARGET_NARROW_H

#include "../../../sys/kobj/load/load.h"

#define NARROW(record, size)                                   \
	enum { narrow_##record = (size) };                     \
	_Static_assert(sizeof(void *) != 4 || KLD_WORD != 4 || \
		sizeof(struct record) == (size),               \
	    "struct " #record " has changed its size")

NARROW(kld_array, 12);
NARROW(kld_chunk, 20);
NARROW(kld_definition, 32);
NARROW(kld_details, 68);
NARROW(kld_entry, 32);
NARROW(kld_linker, 220);
NARROW(kld_object, 184);
NARROW(kld_pending, 28);
NARROW(kld_pool, 40);
NARROW(kld_set, 32);
NARROW(kld_symbol, 20);

#endif
