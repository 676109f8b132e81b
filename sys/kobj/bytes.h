/* Numbers in memory, at any alignment and in either byte order. */
#ifndef KOBJ_BYTES_H
#define KOBJ_BYTES_H

#include <kobj/types.h>

/* For code that constant arguments are meant to fold away, if speed comes
 * first. */
#ifdef __OPTIMIZE_SIZE__
#define KLD_FOLDS	    false
#define KLD_INLINE	    static inline
#define KLD_INLINE_OR_APART KLD_APART __attribute__((unused))
#else
#define KLD_FOLDS	    true
#define KLD_INLINE	    static inline __attribute__((always_inline))
#define KLD_INLINE_OR_APART KLD_INLINE
#endif

/* For code that would take registers from its caller's loop, or the reverse. */
#define KLD_APART static __attribute__((noinline))

#define KLD_LIKELY(condition) __builtin_expect(!!(condition), 1)

#define KLD_HOST_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

typedef uint16_t kld_unaligned16_t __attribute__((aligned(1), may_alias));
typedef uint32_t kld_unaligned32_t __attribute__((aligned(1), may_alias));
typedef uint64_t kld_unaligned64_t __attribute__((aligned(1), may_alias));

/* Each converts between the host's order and the given one, either way. */
KLD_INLINE uint16_t
kld_order16(uint16_t value, bool big)
{
	if (big == KLD_HOST_BIG_ENDIAN)
		return value;
	return (uint16_t)(value << 8 | value >> 8);
}

KLD_INLINE uint32_t
kld_order32(uint32_t value, bool big)
{
	if (big == KLD_HOST_BIG_ENDIAN)
		return value;
	return value << 24 | (value & 0xff00) << 8 | (value >> 8 & 0xff00) |
	    value >> 24;
}

KLD_INLINE uint64_t
kld_order64(uint64_t value, bool big)
{
	if (big == KLD_HOST_BIG_ENDIAN)
		return value;
	return (uint64_t)kld_order32((uint32_t)value, big) << 32 |
	    kld_order32((uint32_t)(value >> 32), big);
}

/* Read or write 16, 32 or 64 bits. */
#define KLD_LOAD(bits, bytes, big) \
	kld_order##bits(*(const kld_unaligned##bits##_t *)(bytes), big)
#define KLD_STORE(bits, bytes, value, big)     \
	(*(kld_unaligned##bits##_t *)(bytes) = \
		kld_order##bits((uint##bits##_t)(value), big))

#endif
