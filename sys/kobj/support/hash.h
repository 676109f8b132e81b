/* Hashing names quickly, and searching a table without a call. */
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

/* The lowest bit that is set in the result lies in the first zero byte. */
KLD_ALWAYS_INLINE uint64_t
kld_zero_bytes(uint64_t bytes)
{
	return (bytes - KLD_EACH_BYTE) & ~bytes & KLD_EACH_BYTE << 7;
}

/* The same as kld_hash(), but 8 bytes at a time. */
KLD_INLINE kld_addr_t
kld_hash_padded(const char *name)
{
	uint32_t hash = 0;

	if (!KLD_CONFIG_FAST)
		return kld_hash(name);
	for (;; name += 8) {
		uint64_t bytes = KLD_LOAD(64, name, false);
		uint64_t ends = kld_zero_bytes(bytes);

		bytes &= ends ^ (ends - 1);
		hash = kld_stir(
		    kld_stir(hash ^ (uint32_t)bytes) ^ (uint32_t)(bytes >> 32));
		if (ends != 0)
			return hash;
	}
}

/* A key for a number: distinct numbers get distinct keys. */
KLD_INLINE kld_addr_t
kld_mix(kld_addr_t number)
{
	number *= (kld_addr_t)0x9e3779b97f4a7c15U;
	return number ^ number >> (4 * sizeof(number));
}

/* Where a key and a name belong beside a node: below 0, at 0 or above. */
KLD_INLINE int
kld_compare(kld_addr_t key, const char *name, const struct kld_node *node)
{
	if (key != node->key)
		return key < node->key ? -1 : 1;
	return name == node->name ? 0 : __builtin_strcmp(name, node->name);
}

KLD_INLINE struct kld_node **
kld_bucket(const struct kld_table *table, kld_addr_t key)
{
	return &table->buckets[key & table->mask];
}

KLD_INLINE struct kld_node *
kld_tree_find(const struct kld_node *node, kld_addr_t key, const char *name)
{
	int order;

	while (node != NULL && (order = kld_compare(key, name, node)) != 0)
		node = node->child[order > 0];
	return (struct kld_node *)(uintptr_t)node;
}

/* A tree alone is a table of one bucket. These are as for a table. */
struct kld_node *kld_tree_add(struct kld_node **root, struct kld_node *);
void kld_tree_remove(struct kld_node **root, const struct kld_node *);

#endif
