/* Numbers in memory, at any alignment and in either byte order. */
#ifndef KOBJ_BYTES_H
#define KOBJ_BYTES_H

#include "compiler.h"

#define KLD_HOST_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

typedef uint16_t kld_unaligned16_t __attribute__((aligned(1), may_alias));
typedef uint32_t kld_unaligned32_t __attribute__((aligned(1), may_alias));
typedef uint64_t kld_unaligned64_t __attribute__((aligned(1), may_alias));

/* Each of these swaps only if the given order is not the host's. */
KLD_ALWAYS_INLINE uint16_t
kld_swap16(uint16_t value, bool big)
{
	if (big == KLD_HOST_BIG_ENDIAN)
		return value;
	return (uint16_t)(value << 8 | value >> 8);
}

KLD_ALWAYS_INLINE uint32_t
kld_swap32(uint32_t value, bool big)
{
	if (big == KLD_HOST_BIG_ENDIAN)
		return value;
	return value << 24 | (value & 0xff00) << 8 | (value >> 8 & 0xff00) |
	    value >> 24;
}

KLD_ALWAYS_INLINE uint64_t
kld_swap64(uint64_t value, bool big)
{
	if (big == KLD_HOST_BIG_ENDIAN)
		return value;
	return (uint64_t)kld_swap32((uint32_t)value, big) << 32 |
	    kld_swap32((uint32_t)(value >> 32), big);
}

/* Read or write 16, 32 or 64 bits. */
#define KLD_LOAD(bits, bytes, big) \
	kld_swap##bits(*(const kld_unaligned##bits##_t *)(bytes), big)
#define KLD_STORE(bits, bytes, value, big)     \
	(*(kld_unaligned##bits##_t *)(bytes) = \
		kld_swap##bits((uint##bits##_t)(value), big))

/*
 * Memory that is fresh from the port is seldom in the cache. Asked for all at
 * once, its lines arrive much sooner than if each is missed as it is written.
 * A long block is written for long enough that the CPU sees the pattern.
 */
KLD_ALWAYS_INLINE void
kld_prefetch_for_writing(const void *memory, size_t size)
{
	const size_t line = 64, most = 65536;
	const char *next = memory;

	for (size_t left = (size < most ? size : most) / (4 * line);
	     KLD_CONFIG_FAST && left != 0; left--, next += 4 * line) {
		__builtin_prefetch(next + line, 1);
		__builtin_prefetch(next + 2 * line, 1);
		__builtin_prefetch(next + 3 * line, 1);
		__builtin_prefetch(next + 4 * line, 1);
	}
}

#endif
