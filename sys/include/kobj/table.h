/*
 * A hash table of nodes that the caller owns. Each bucket is a splay tree,
 * so the table never grows, and neither a small table nor names chosen to
 * collide can make it slower than logarithmic.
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
};

kld_addr_t kld_hash(const char *);
struct kld_node *kld_table_find(struct kld_table *, kld_addr_t key,
    const char *name);
/* Add a node unless an equal one is there; then return that one. */
struct kld_node *kld_table_add(struct kld_table *, struct kld_node *);
/* Remove a node that is in the table. */
void kld_table_remove(struct kld_table *, struct kld_node *);

#endif
