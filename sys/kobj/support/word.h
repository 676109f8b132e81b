/* The target's words and byte order. Its handler has set KLD_WORD_BITS. */
#ifndef KOBJ_SUPPORT_WORD_H
#define KOBJ_SUPPORT_WORD_H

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

#define KLD_WORD (KLD_WORD_BITS / 8)

_Static_assert(sizeof(kld_word_t) <= sizeof(kld_addr_t),
    "a 64-bit target needs a 64-bit host");

/* The size is 1, 2, 4 or that of a word. */
KLD_ALWAYS_INLINE kld_word_t
kld_get(const unsigned char *bytes, size_t size)
{
	if (size == 1)
		return *bytes;
	if (size == 2)
		return KLD_LOAD(16, bytes, KLD_BIG_ENDIAN);
	if (KLD_WORD == 8 && size == 8)
		return (kld_word_t)KLD_LOAD(64, bytes, KLD_BIG_ENDIAN);
	return KLD_LOAD(32, bytes, KLD_BIG_ENDIAN);
}

KLD_ALWAYS_INLINE void
kld_put(unsigned char *bytes, size_t size, kld_word_t value)
{
	if (size == 1)
		*bytes = (unsigned char)value;
	else if (size == 2)
		KLD_STORE(16, bytes, value, KLD_BIG_ENDIAN);
	else if (KLD_WORD == 8 && size == 8)
		KLD_STORE(64, bytes, value, KLD_BIG_ENDIAN);
	else
		KLD_STORE(32, bytes, value, KLD_BIG_ENDIAN);
}

/* From 1 bit to all. A mask made as (1 << n) - 1 crashes one port of gcc 12. */
KLD_INLINE kld_word_t
kld_low_bits(kld_word_t value, unsigned bits)
{
	return value & (~(kld_word_t)0 >> (KLD_WORD_BITS - bits));
}

KLD_INLINE kld_word_t
kld_sign_extend(kld_word_t value, unsigned bits)
{
	unsigned spare = KLD_WORD_BITS - bits;

	return (kld_word_t)((kld_signed_t)(value << spare) >> spare);
}

KLD_INLINE bool
kld_is_negative(kld_word_t value)
{
	return value >> (KLD_WORD_BITS - 1);
}

KLD_INLINE kld_word_t
kld_magnitude(kld_word_t value)
{
	return kld_is_negative(value) ? -value : value;
}

/* An instruction with the bits under a mask replaced. */
KLD_INLINE uint32_t
kld_insert(uint32_t instruction, uint32_t mask, kld_word_t bits)
{
	return (instruction & ~mask) | ((uint32_t)bits & mask);
}

#endif
