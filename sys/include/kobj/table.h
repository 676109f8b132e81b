/*
 * A hash table of nodes that the caller owns. Each bucket is a search tree
 * that stays balanced, so neither a small table nor names chosen to collide
 * make it slower than logarithmic. Finding a node writes nothing.
 */
#ifndef KOBJ_TABLE_H
#define KOBJ_TABLE_H

#include <kobj/types.h>

/* Nodes are equal if their keys and their names are. */
struct kld_node {
	struct kld_node *child[2];
	const char *name;
	kld_addr_t key; /* usually kld_hash(name) */
};

struct kld_table {
	struct kld_node **buckets; /* all NULL at first */
	size_t mask; /* their number, a power of two, less one */

	/* The rest starts as zero, and is the loader's own. */
	size_t count;
	struct kld_node **given_buckets; /* if the loader has supplied more */
	size_t given_mask;
};

/* The hash has 32 bits and is the same on every CPU, so it can be stored. */
kld_addr_t kld_hash(const char *);
struct kld_node *kld_table_find(const struct kld_table *, kld_addr_t key,
    const char *name);
/* Add a node unless an equal one is there; then return that one. */
struct kld_node *kld_table_add(struct kld_table *, struct kld_node *);
/* Remove a node that is in the table. */
void kld_table_remove(struct kld_table *, struct kld_node *);

#endif
