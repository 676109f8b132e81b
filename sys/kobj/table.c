/* The table of splay trees. */
#include "object.h"

kld_addr_t
kld_hash(const char *name)
{
	return kld_hash_name(name, false);
}

KLD_INLINE int
compare(kld_addr_t key, const char *name, const struct kld_node *node)
{
	if (key != node->key)
		return key < node->key ? -1 : 1;
	return name == node->name ? 0 : __builtin_strcmp(name, node->name);
}

/*
 * Bring the node that is sought, or a neighbour, to the root of a tree that
 * is not empty. The order is how the sought one compares with the root, now
 * and in the result.
 */
KLD_APART int
splay(struct kld_node **root, kld_addr_t key, const char *name, int order)
{
	struct kld_node *node = *root, *passed[2];
	struct kld_node **last[2] = { &passed[0], &passed[1] };

	while (order != 0 && node->child[order > 0] != NULL) {
		bool side = order > 0;
		struct kld_node *next = node->child[side];

		order = compare(key, name, next);
		if (order != 0 && (order > 0) == side &&
		    next->child[side] != NULL) {
			node->child[side] = next->child[!side];
			next->child[!side] = node;
			node = next;
			next = node->child[side];
			order = compare(key, name, next);
		}
		*last[!side] = node;
		last[!side] = &node->child[side];
		node = next;
	}
	*last[0] = node->child[0];
	*last[1] = node->child[1];
	node->child[0] = passed[0];
	node->child[1] = passed[1];
	*root = node;
	return order;
}

/* Most trees have one node, and need no splay. */
KLD_INLINE int
search(struct kld_node **root, kld_addr_t key, const char *name)
{
	int order = compare(key, name, *root);

	if (order == 0 || (*root)->child[order > 0] == NULL)
		return order;
	return splay(root, key, name, order);
}

struct kld_node *
kld_table_find(struct kld_table *table, kld_addr_t key, const char *name)
{
	struct kld_node **root = &table->buckets[key & table->mask];

	return *root != NULL && search(root, key, name) == 0 ? *root : NULL;
}

KLD_APART struct kld_node *
add_to_tree(struct kld_node **root, struct kld_node *node)
{
	int order = search(root, node->key, node->name);
	bool side = order > 0;

	if (order == 0)
		return *root;
	node->child[side] = (*root)->child[side];
	node->child[!side] = *root;
	(*root)->child[side] = NULL;
	*root = node;
	return NULL;
}

struct kld_node *
kld_table_add(struct kld_table *table, struct kld_node *node)
{
	struct kld_node **root = &table->buckets[node->key & table->mask];

	if (*root != NULL)
		return add_to_tree(root, node);
	node->child[0] = node->child[1] = NULL;
	*root = node;
	return NULL;
}

KLD_APART void
remove_from_tree(struct kld_node **root, struct kld_node *node)
{
	search(root, node->key, node->name);
	if (node->child[0] == NULL) {
		*root = node->child[1];
		return;
	}
	/* The greatest of the lesser nodes has room for the greater ones. */
	*root = node->child[0];
	search(root, node->key, node->name);
	(*root)->child[1] = node->child[1];
}

void
kld_table_remove(struct kld_table *table, struct kld_node *node)
{
	struct kld_node **root = &table->buckets[node->key & table->mask];

	if (*root == node && (!node->child[0] || !node->child[1]))
		*root = node->child[node->child[0] == NULL];
	else
		remove_from_tree(root, node);
}

/* A definition begins with its node. */
struct kld_definition *
kld_define(struct kld_table *table, struct kld_definition *definition,
    const char *name)
{
	definition->rival = NULL;
	definition->node.name = name;
	definition->node.key = kld_hash(name);
	return (struct kld_definition *)kld_table_add(table, &definition->node);
}

struct kld_definition *
kld_lookup(struct kld_table *table, const char *name)
{
	return (
	    struct kld_definition *)kld_table_find(table, kld_hash(name), name);
}
