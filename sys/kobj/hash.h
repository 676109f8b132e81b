/* Hashing names a word at a time, and the quickest way into a table. */
#ifndef KOBJ_HASH_H
#define KOBJ_HASH_H

#include <kobj/table.h>

#include "bytes.h"

#define KLD_EACH_BYTE (~0UL / 0xff)

/*
 * Spread a word's bits, one to one. A product's high bytes are the well mixed
 * ones, and a table indexes by the low.
 */
KLD_INLINE kld_addr_t
kld_mix(kld_addr_t word)
{
	if (sizeof(word) == 4)
		return kld_order32((uint32_t)word * 0x9e3779b1U,
		    !KLD_HOST_BIG_ENDIAN);
	return (kld_addr_t)kld_order64(word * 0x9e3779b97f4a7c15U,
	    !KLD_HOST_BIG_ENDIAN);
}

/* The first bytes of a name, lowest first. Any after its end are noise. */
KLD_INLINE kld_addr_t
kld_next_word(const char *name, bool padded)
{
	kld_addr_t word = 0;

	if (padded && sizeof(word) == 8)
		return (kld_addr_t)KLD_LOAD(64, name, false);
	if (padded)
		return KLD_LOAD(32, name, false);
	for (unsigned i = 0; i < sizeof(word) && name[i] != '\0'; i++)
		word |= (kld_addr_t)(unsigned char)name[i] << 8 * i;
	return word;
}

KLD_INLINE kld_addr_t
kld_hash_name(const char *name, bool padded)
{
	for (kld_addr_t hash = 0;; name += sizeof(hash)) {
		kld_addr_t word = kld_next_word(name, padded);
		/* The lowest bit set here is in the first zero byte. */
		kld_addr_t ends = (word - KLD_EACH_BYTE) & ~word &
		    KLD_EACH_BYTE << 7;

		if (ends != 0)
			return kld_mix(hash ^ (word & (ends ^ (ends - 1))));
		hash = kld_mix(hash ^ word);
	}
}

/* As kld_hash(), for a name that may be read past its end. */
KLD_INLINE kld_addr_t
kld_hash_padded(const char *name)
{
	return KLD_FOLDS ? kld_hash_name(name, true) : kld_hash(name);
}

/* What is sought is nearly always at the root of its tree. */
KLD_INLINE struct kld_node *
kld_table_find_padded(struct kld_table *table, const char *name)
{
	kld_addr_t key = kld_hash_padded(name);
	struct kld_node *root = table->buckets[key & table->mask];

	if (KLD_FOLDS &&
	    (root == NULL ||
		(root->key == key && __builtin_strcmp(name, root->name) == 0)))
		return root;
	return kld_table_find(table, key, name);
}

#endif
