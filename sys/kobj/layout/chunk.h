/*
 * A section's place in a module, in a form that is the same for every target.
 */
#ifndef KOBJ_LAYOUT_CHUNK_H
#define KOBJ_LAYOUT_CHUNK_H

#include <kobj/port.h>

#include "../input/symbol.h"

/* The segment of a section that is not loaded. */
#define KLD_NO_SEGMENT KLD_SEGMENTS

/* A section with any role but the first belongs to a set. */
enum kld_role {
	KLD_ALONE,
	KLD_LINK_SET,
	KLD_LINK_ORDER, /* it has SHF_LINK_ORDER, and is no link set */
	KLD_CONSTRUCTORS,
	KLD_DESTRUCTORS
};

/* A section's traits. The arrays .ctors and .dtors are reversed. */
#define KLD_REVERSED 0x1U /* it runs from its end */
#define KLD_EXTRA    0x2U /* it is loaded only because the port asks for it */

/* There is one for each section, by the same index. */
struct kld_chunk {
	kld_addr_t address; /* an offset in its segment until that has memory */
	uint32_t name, size;
	uint32_t leader; /* the first of its set, or itself */
	unsigned char symbol_flags; /* KLD_NOT_LOADED, KLD_IN_INIT or 0 */
	unsigned char segment, role;
	unsigned char traits;
};

static inline bool
kld_is_loaded(const struct kld_chunk *chunk)
{
	return chunk->segment != KLD_NO_SEGMENT;
}

static inline bool
kld_is_array(const struct kld_chunk *chunk)
{
	return chunk->role == KLD_CONSTRUCTORS ||
	    chunk->role == KLD_DESTRUCTORS;
}

static inline bool
kld_is_text(unsigned segment)
{
	return segment == KLD_TEXT || segment == KLD_INIT_TEXT;
}

static inline bool
kld_is_writable(unsigned segment)
{
	return segment == KLD_DATA || segment == KLD_INIT_DATA;
}

static inline bool
kld_is_init(unsigned segment)
{
	return segment == KLD_INIT_TEXT || segment == KLD_INIT_RODATA ||
	    segment == KLD_INIT_DATA;
}

/* The segment for the .init sections that would else lie in a lasting one. */
static inline unsigned
kld_init_twin(unsigned segment)
{
	_Static_assert(KLD_INIT_TEXT == KLD_TEXT + 1 &&
		KLD_INIT_RODATA == KLD_RODATA + 1 &&
		KLD_INIT_DATA == KLD_DATA + 1,
	    "each twin follows its segment");
	return segment + 1;
}

static inline unsigned
kld_lasting_twin(unsigned init_segment)
{
	return init_segment - 1;
}

#endif
