/* Hashing names quickly. */
#ifndef KOBJ_SUPPORT_HASH_H
#define KOBJ_SUPPORT_HASH_H

#include <kobj/table.h>

#include "bytes.h"

/* A padded name can be read this far past its end. */
#define KLD_NAME_PADDING 8U

#define KLD_EACH_BYTE 0x0101010101010101U

/*
 * A name and its terminator are filled up with zeros to a multiple of 8 bytes,
 * and stirred in as little-endian words of 32 bits. Prelinked modules and
 * export tables store the result, so it must never change.
 */
KLD_ALWAYS_INLINE uint32_t
kld_stir(uint32_t hash)
{
	hash *= 0x9e3779b1U;
	return hash << 15 | hash >> 17;
}

/*
 * The lowest bit that is set in the result lies in the first byte that has no
 * bit of a mask. The mask must have each byte's highest bit.
 */
KLD_ALWAYS_INLINE uint64_t
kld_bytes_without(uint64_t bytes, uint64_t mask)
{
	return ((bytes & mask) - KLD_EACH_BYTE) & ~bytes & KLD_EACH_BYTE << 7;
}

KLD_ALWAYS_INLINE uint64_t
kld_zero_bytes(uint64_t bytes)
{
	return kld_bytes_without(bytes, ~(uint64_t)0);
}

KLD_ALWAYS_INLINE uint32_t
kld_stir_in(uint32_t hash, uint64_t bytes)
{
	return kld_stir(
	    kld_stir(hash ^ (uint32_t)bytes) ^ (uint32_t)(bytes >> 32));
}

/*
 * The same as kld_hash(), but 8 bytes at a time. For the price of finding the
 * name's end it can also watch for a character that has a single bit. If that
 * comes first the result is false, and the hash is of no use.
 */
KLD_ALWAYS_INLINE bool
kld_hash_unless(const char *name, unsigned char watched, uint32_t *hash)
{
	const uint64_t bits = KLD_EACH_BYTE * watched;
	uint64_t bytes, ends;

	for (*hash = 0;; name += 8) {
		bytes = KLD_LOAD(64, name, false);
		if ((ends = kld_bytes_without(bytes, ~bits)) != 0)
			break;
		*hash = kld_stir_in(*hash, bytes);
	}
	ends ^= ends - 1; /* now a mask of the bytes up to that end */
	*hash = kld_stir_in(*hash, bytes & ends);
	return watched == 0 || (bytes & ends) <= ends >> 8;
}

KLD_INLINE kld_addr_t
kld_hash_padded(const char *name)
{
	uint32_t hash;

	if (!KLD_CONFIG_FAST)
		return kld_hash(name);
	kld_hash_unless(name, 0, &hash);
	return hash;
}

/* A key for a number: distinct numbers get distinct keys. */
KLD_INLINE kld_addr_t
kld_mix(kld_addr_t number)
{
	number *= (kld_addr_t)0x9e3779b97f4a7c15U;
	return number ^ number >> (4 * sizeof(number));
}

#endif
