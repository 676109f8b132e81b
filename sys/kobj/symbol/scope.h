/* Finding global symbols, in a way that is the same for every target. */
#ifndef KOBJ_SYMBOL_SCOPE_H
#define KOBJ_SYMBOL_SCOPE_H

#include "../input/symbol.h"
#include "../support/context.h"
#include "../support/tree.h"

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

KLD_INLINE void
kld_lock(const struct kld_port *port, bool take)
{
	if (KLD_CONFIG_PENDING && port->lock != NULL)
		port->lock(port->cookie, take);
}

/* The module uses another's definition for its symbol that has these flags. */
KLD_INLINE bool
kld_hold(struct kld_context *context, const char *name,
    const struct kld_definition *theirs, unsigned flags)
{
	const struct kld_port *port = context->port;
	struct kld_object *user = kld_object_of(context);
	int error;

	if (port->hold != NULL &&
	    (error = port->hold(port->cookie, user, theirs->object)) != 0)
		return KLD_HOOK_FAILED(context, error, KLD_CAUSE_HOLD, name,
		    "cannot hold %s, which defines %s (error %u)",
		    kld_name_of(theirs->object), name, (unsigned)error);
	if (KLD_CONFIG_SHARING && port->share != NULL &&
	    !(flags & (KLD_UNDEFINED | KLD_FUNCTION)))
		port->share(port->cookie, user, theirs->object,
		    theirs->address);
	return true;
}

KLD_INLINE bool
kld_refuse_duplicate(struct kld_context *context, const char *name,
    const struct kld_definition *theirs)
{
	return KLD_FAIL(context, KLD_CAUSE_DUPLICATE, name,
	    "duplicate symbol %s: %s already defines it; "
	    "rename it, or make it static or hidden",
	    name, theirs->object ? kld_name_of(theirs->object) : "the kernel");
}

/*
 * Suit the table's buckets to its symbols and so many more, if memory allows.
 */
void kld_fit_table(const struct kld_port *, size_t more);

#endif
