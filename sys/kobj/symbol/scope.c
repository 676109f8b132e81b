/* The port's table of symbols, and its other scopes. */
#include "scope.h"

/* A table that has fewer symbols than this is quick enough as it is. */
#define FEW_SYMBOLS 256U

bool
kld_ask_port(const struct kld_port *port, const char *name, kld_addr_t hash,
    struct kld_definition *found)
{
	const struct kld_scope *scope = port->scope;

	*found = (struct kld_definition){ 0 };
	return (scope != NULL && scope->find(scope, name, hash, found)) ||
	    (port->resolve != NULL && port->resolve(port->cookie, name, found));
}

bool
kld_find_symbol(const struct kld_port *port, const char *name,
    struct kld_definition *found)
{
	kld_addr_t hash = kld_hash(name);
	const struct kld_definition *listed = kld_find_in_table(port, name,
	    hash);

	if (listed == NULL)
		return kld_ask_port(port, name, hash, found);
	*found = *listed;
	return true;
}

/* A definition begins with its node. */
struct kld_definition *
kld_define(struct kld_table *table, struct kld_definition *definition,
    const char *name)
{
	definition->shadowed = NULL;
	definition->node.name = name;
	definition->node.key = kld_hash(name);
	return (struct kld_definition *)kld_table_add(table, &definition->node);
}

struct kld_definition *
kld_lookup(const struct kld_table *table, const char *name)
{
	return (
	    struct kld_definition *)kld_table_find(table, kld_hash(name), name);
}

/* Rotations take the tree apart without a stack. */
static void
move_tree(struct kld_node *node, struct kld_table *to)
{
	while (node != NULL) {
		struct kld_node *next = node->child[0];

		if (next != NULL) {
			node->child[0] = next->child[1];
			next->child[1] = node;
		} else {
			next = node->child[1];
			kld_table_add(to, node);
		}
		node = next;
	}
}

/* The new buckets are all NULL, and the old ones are left so. */
static void
change_buckets(const struct kld_port *port, struct kld_node **buckets,
    size_t mask)
{
	struct kld_table *table = port->symbols;
	const struct kld_table old = *table;

	kld_lock(port, true);
	*table = (struct kld_table){ .buckets = buckets, .mask = mask };
	if (buckets != old.given_buckets) {
		table->given_buckets = old.given_buckets ? old.given_buckets :
							   old.buckets;
		table->given_mask = old.given_buckets ? old.given_mask :
							old.mask;
	}
	for (size_t i = 0; i <= old.mask; i++) {
		move_tree(old.buckets[i], table);
		old.buckets[i] = NULL;
	}
	kld_lock(port, false);
	if (old.given_buckets != NULL)
		port->free(port->cookie, old.buckets,
		    (old.mask + 1) * sizeof(struct kld_node *));
}

void
kld_release_buckets(const struct kld_port *port)
{
	const struct kld_table *table = port->symbols;

	if (KLD_CONFIG_FAST && table != NULL && table->given_buckets != NULL)
		change_buckets(port, table->given_buckets, table->given_mask);
}

static bool
is_crowded(size_t count, size_t mask)
{
	return count >= FEW_SYMBOLS && count / 2 > mask;
}

/* The table works without more buckets, so a lack of memory is no failure. */
void
kld_fit_table(const struct kld_port *port, size_t more)
{
	const struct kld_table *table = port->symbols;
	size_t count = table->count + more, size = FEW_SYMBOLS;
	struct kld_node **buckets;

	if (!is_crowded(count, table->mask)) {
		if (table->given_buckets &&
		    !is_crowded(count, table->given_mask))
			kld_release_buckets(port);
		return;
	}
	while (size < 2 * count)
		size *= 2;
	buckets = port->alloc(port->cookie, size * sizeof(struct kld_node *));
	if (buckets != NULL)
		change_buckets(port,
		    __builtin_memset(buckets, 0,
			size * sizeof(struct kld_node *)),
		    size - 1);
}
