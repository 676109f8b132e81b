/* Searching and changing a table, or a single tree, mostly without a call. */
#ifndef KOBJ_SUPPORT_TREE_H
#define KOBJ_SUPPORT_TREE_H

#include "hash.h"

/* Where a key and a name belong beside a node: below 0, at 0 or above. */
KLD_INLINE int
kld_compare(kld_addr_t key, const char *name, const struct kld_node *node)
{
	if (key != node->key)
		return key < node->key ? -1 : 1;
	return name == node->name ? 0 : __builtin_strcmp(name, node->name);
}

KLD_ALWAYS_INLINE struct kld_node **
kld_bucket(const struct kld_table *table, kld_addr_t key)
{
	return &table->buckets[key & table->mask];
}

KLD_INLINE const struct kld_node *
kld_first_with_key(const struct kld_node *node, kld_addr_t key)
{
	while (node != NULL && node->key != key)
		node = node->child[key > node->key];
	return node;
}

KLD_INLINE struct kld_node *
kld_tree_find(const struct kld_node *node, kld_addr_t key, const char *name)
{
	int order;

	while (node != NULL && (order = kld_compare(key, name, node)) != 0)
		node = node->child[order > 0];
	return (struct kld_node *)(uintptr_t)node;
}

/* table.c has the general case of the two functions that follow. */
struct kld_node *kld_treap_add(struct kld_node **root, struct kld_node *);
void kld_treap_remove(struct kld_node **root, const struct kld_node *);

/* A leaf this near the root cannot unbalance a tree, and needs no priority. */
#define KLD_SHALLOW 3U

/* Add a node unless an equal one is there; then return that one. */
KLD_INLINE struct kld_node *
kld_tree_add(struct kld_node **root, struct kld_node *node)
{
	struct kld_node **link = root;

	for (unsigned depth = 0; KLD_CONFIG_FAST && depth < KLD_SHALLOW;
	     depth++) {
		struct kld_node *parent = *link;

		if (parent == NULL) {
			node->child[0] = node->child[1] = NULL;
			*link = node;
			return NULL;
		}
		if (parent->key == node->key)
			break;
		link = &parent->child[node->key > parent->key];
	}
	return kld_treap_add(root, node);
}

/* The latest node to be added is mostly the first to go, and is a leaf. */
KLD_INLINE void
kld_tree_remove(struct kld_node **link, const struct kld_node *node)
{
	while (KLD_CONFIG_FAST && (*link)->key != node->key)
		link = &(*link)->child[node->key > (*link)->key];
	if (KLD_CONFIG_FAST && *link == node &&
	    node->child[0] == node->child[1])
		*link = NULL;
	else
		kld_treap_remove(link, node);
}

/* These are kld_table_add() and kld_table_remove(), for a loop. */
KLD_INLINE struct kld_node *
kld_add_node(struct kld_table *table, struct kld_node *node)
{
	struct kld_node *equal = kld_tree_add(kld_bucket(table, node->key),
	    node);

	if (KLD_CONFIG_FAST && equal == NULL)
		table->count++;
	return equal;
}

KLD_INLINE void
kld_remove_node(struct kld_table *table, const struct kld_node *node)
{
	kld_tree_remove(kld_bucket(table, node->key), node);
	if (KLD_CONFIG_FAST)
		table->count--;
}

#endif
