/* Finding global symbols, in a way that is the same for every target. */
#ifndef KOBJ_SYMBOL_SCOPE_H
#define KOBJ_SYMBOL_SCOPE_H

#include "../support/context.h"
#include "../support/hash.h"

/* The table holds the foremost definition of each name. */
KLD_INLINE struct kld_definition *
kld_find_in_table(const struct kld_port *port, const char *name,
    kld_addr_t hash)
{
	if (port->symbols == NULL)
		return NULL;
	return (struct kld_definition *)kld_tree_find(*kld_bucket(port->symbols,
							  hash),
	    hash, name);
}

/* Ask the port's scope and its resolve hook. */
bool kld_ask_port(const struct kld_port *, const char *name, kld_addr_t hash,
    struct kld_definition *);

KLD_INLINE bool
kld_port_answers(const struct kld_port *port)
{
	return port->scope != NULL || port->resolve != NULL;
}

KLD_INLINE bool
kld_port_exports(const struct kld_context *context)
{
	return KLD_CONFIG_PENDING && (context->flags & KLD_PORT_EXPORTS);
}

KLD_INLINE void
kld_lock(const struct kld_port *port, bool take)
{
	if (KLD_CONFIG_PENDING && port->lock != NULL)
		port->lock(port->cookie, take);
}

/* Suit the table's buckets to its symbols and so many more, if memory allows.
 */
void kld_fit_table(const struct kld_port *, size_t more);

#endif
