/* The target's words and byte order. Its handler has set KLD_WORD_BITS. */
#ifndef KOBJ_WORD_H
#define KOBJ_WORD_H

#include "bytes.h"

#ifndef KLD_BIG_ENDIAN
#define KLD_BIG_ENDIAN KLD_HOST_BIG_ENDIAN
#endif

#if KLD_WORD_BITS == 64
typedef uint64_t kld_word_t;
typedef int64_t kld_signed_t;
#else
typedef uint32_t kld_word_t;
typedef int32_t kld_signed_t;
#endif

_Static_assert(sizeof(kld_word_t) <= sizeof(kld_addr_t),
    "a 64-bit target needs a 64-bit host");

KLD_INLINE_OR_APART kld_word_t
kld_get(const unsigned char *bytes, size_t size)
{
	switch (size) {
	case 1:
		return *bytes;
	case 2:
		return KLD_LOAD(16, bytes, KLD_BIG_ENDIAN);
#if KLD_WORD_BITS == 64
	case 8:
		return KLD_LOAD(64, bytes, KLD_BIG_ENDIAN);
#endif
	default:
		return KLD_LOAD(32, bytes, KLD_BIG_ENDIAN);
	}
}

KLD_INLINE void
kld_put(unsigned char *bytes, size_t size, kld_word_t value)
{
	switch (size) {
	case 1:
		*bytes = (unsigned char)value;
		break;
	case 2:
		KLD_STORE(16, bytes, value, KLD_BIG_ENDIAN);
		break;
#if KLD_WORD_BITS == 64
	case 8:
		KLD_STORE(64, bytes, value, KLD_BIG_ENDIAN);
		break;
#endif
	default:
		KLD_STORE(32, bytes, value, KLD_BIG_ENDIAN);
	}
}

#endif
