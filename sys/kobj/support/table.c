/*
 * The table's trees are treaps: each is sorted by key and name, and a node
 * lies above those of lower priority. Priorities come from the nodes'
 * addresses, which no name can influence, so the trees stay shallow. Only the
 * leaves that kld_tree_add() puts near a root may break that rule.
 */
#include "tree.h"

kld_addr_t
kld_hash(const char *name)
{
	uint32_t hash = 0;
	unsigned byte = 1;

	for (unsigned i = 0; byte != 0 || i % 8 != 0; i++) {
		if (byte != 0)
			byte = (unsigned char)name[i];
		hash ^= byte << i % 4 * 8;
		if (i % 4 == 3)
			hash = kld_stir(hash);
	}
	return hash;
}

static uint32_t
priority(const struct kld_node *node)
{
	return kld_stir(kld_stir((uint32_t)(uintptr_t)node));
}

static bool
is_above(const struct kld_node *node, const struct kld_node *other)
{
	return kld_compare(node->key, node->name, other) > 0;
}

KLD_APART struct kld_node *
kld_treap_add(struct kld_node **link, struct kld_node *node)
{
	struct kld_node *rest = kld_tree_find(*link, node->key, node->name);
	struct kld_node **ends[2] = { &node->child[0], &node->child[1] };

	if (rest != NULL)
		return rest;
	while ((rest = *link) != NULL && priority(rest) > priority(node))
		link = &rest->child[is_above(node, rest)];
	*link = node;
	/* The subtree that the node displaces is split between its sides. */
	while (rest != NULL) {
		bool side = !is_above(node, rest);

		*ends[side] = rest;
		ends[side] = &rest->child[!side];
		rest = *ends[side];
	}
	*ends[0] = *ends[1] = NULL;
	return NULL;
}

KLD_APART void
kld_treap_remove(struct kld_node **link, const struct kld_node *node)
{
	struct kld_node *sides[2] = { node->child[0], node->child[1] };

	while (*link != node)
		link = &(*link)->child[is_above(node, *link)];
	/* The node's two sides are joined in its place. */
	while (sides[0] != NULL && sides[1] != NULL) {
		bool side = priority(sides[1]) > priority(sides[0]);

		*link = sides[side];
		link = &sides[side]->child[!side];
		sides[side] = *link;
	}
	*link = sides[sides[0] == NULL];
}

struct kld_node *
kld_table_find(const struct kld_table *table, kld_addr_t key, const char *name)
{
	return kld_tree_find(*kld_bucket(table, key), key, name);
}

struct kld_node *
kld_table_add(struct kld_table *table, struct kld_node *node)
{
	return kld_add_node(table, node);
}

void
kld_table_remove(struct kld_table *table, struct kld_node *node)
{
	kld_remove_node(table, node);
}
