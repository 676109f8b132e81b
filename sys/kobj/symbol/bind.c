/*
 * Whose definition a module uses.
 *
 * A reference binds to the kernel's definition or to a module's. A definition
 * that can yield does so only to the kernel's, or to that of a module which
 * this one requires. The kernel's symbols are bound during the load, since no
 * module can change them. Those of other modules are pending until affix.
 */
#include "bind.h"
#include "scope.h"

/*
 * With cold caches a lookup is three misses in a row: the bucket, the node and
 * its name. Names are therefore looked up in batches, whose misses overlap.
 */
#define BATCH (KLD_CONFIG_FAST ? 24U : 1U)

struct query {
	const struct kld_node *node; /* how far the search has come */
	uint32_t index, hash;
};

KLD_INLINE bool
needs_stub(const struct kld_definition *definition)
{
	if (definition->object != NULL)
		return cpu_exports_need_stub(kld_elf_flags(definition->object));
	return CPU_KERNEL_NEEDS_STUBS || (definition->flags & KLD_BY_STUB);
}

KLD_INLINE void
import(struct kld_bindings *bindings, uint32_t index,
    const struct kld_definition *definition)
{
	bindings->addresses[index] = (kld_word_t)definition->address;
	bindings->flags[index] = KLD_IMPORTED |
	    (definition->flags & KLD_FUNCTION);
	if (CPU_HAS_ENTRY_STUBS && needs_stub(definition))
		bindings->flags[index] |= KLD_BY_STUB;
}

static bool
is_required(struct kld_context *context, const struct kld_definition *theirs)
{
	const struct kld_port *port = context->port;

	return KLD_CONFIG_SHARING && port->depends != NULL &&
	    port->depends(port->cookie, kld_object_of(context), theirs->object);
}

/*
 * Choose among modules' definitions of a name, of which a strong one is first.
 * A reference prefers that, then one that is required, then the oldest.
 */
static const struct kld_definition *
choose(struct kld_context *context, const struct kld_definition *first,
    unsigned flags)
{
	bool undefined = flags & KLD_UNDEFINED;

	if (undefined && !(first->flags & KLD_WEAK))
		return first;
	for (const struct kld_definition *d = first;
	     KLD_CONFIG_SHARING && d != NULL; d = d->shadowed) {
		if (is_required(context, d))
			return d;
	}
	return undefined ? first : NULL;
}

static bool
import_from_module(struct kld_context *context, struct kld_bindings *bindings,
    uint32_t index, const struct kld_definition *first)
{
	const char *name = kld_symbol_name(&bindings->symbols, index);
	unsigned flags = bindings->flags[index];
	const struct kld_definition *theirs = choose(context, first, flags);

	if (theirs == NULL)
		return true;
	if (!kld_hold(context, name, theirs, flags))
		return false;
	import(bindings, index, theirs);
	return true;
}

/* No one defines the symbol, or no one that it may yield to. */
KLD_INLINE void
give_up(struct kld_bindings *bindings, uint32_t index)
{
	uint16_t *flags = &bindings->flags[index];

	if (!(*flags & KLD_UNDEFINED)) {
		*flags &= (uint16_t)~KLD_PENDING;
	} else if (*flags & KLD_WEAK) {
		*flags = (*flags & (uint16_t)~KLD_PENDING) | KLD_ABSENT;
		bindings->addresses[index] = 0;
	}
}

KLD_STAGE bool
kld_bind_module(struct kld_context *context, struct kld_bindings *bindings,
    uint32_t index)
{
	const char *name = kld_symbol_name(&bindings->symbols, index);
	kld_addr_t hash = kld_hash_padded(name);
	const struct kld_definition *first = kld_find_in_table(context->port,
	    name, hash);
	struct kld_definition answer;

	if (first == NULL &&
	    (kld_port_exports(context) ||
		(KLD_CONFIG_FLASH && context->port->scope != NULL)) &&
	    kld_ask_port(context->port, name, hash, &answer))
		first = &answer;
	if (first != NULL && first->object == NULL)
		import(bindings, index, first);
	else if (first != NULL)
		return import_from_module(context, bindings, index, first);
	return true;
}

/* A reference that no relocation uses holds no module. */
KLD_STAGE bool
kld_bind_modules(struct kld_context *context, struct kld_bindings *bindings)
{
	for (uint32_t i = bindings->symbols.first_global;
	     bindings->any_pending && i < bindings->symbols.count; i++) {
		unsigned flags = bindings->flags[i];

		if (!(flags & KLD_PENDING) ||
		    (flags & (KLD_UNDEFINED | KLD_NEEDED)) == KLD_UNDEFINED)
			continue;
		if ((flags & KLD_SOUGHT) &&
		    !kld_bind_module(context, bindings, i))
			return false;
		give_up(bindings, i);
	}
	return true;
}

/* The table has no definition of the kernel's for this name. */
KLD_NOINLINE bool
bind_elsewhere(struct kld_context *context, struct kld_bindings *bindings,
    const struct query *query, const struct kld_definition *found)
{
	const uint32_t index = query->index;
	const char *name = kld_symbol_name(&bindings->symbols, index);
	bool now = kld_binds_now(context);
	struct kld_definition answer;

	if (found == NULL &&
	    kld_ask_port(context->port, name, query->hash, &answer)) {
		found = &answer;
		now = true;
	}
	if (found != NULL && found->object == NULL) {
		import(bindings, index, found);
		return true;
	}
	bindings->flags[index] |= KLD_PENDING;
	if (found != NULL && now &&
	    !import_from_module(context, bindings, index, found))
		return false;
	if (now ||
	    (!(bindings->flags[index] & KLD_UNDEFINED) &&
		context->port->depends == NULL))
		give_up(bindings, index);
	else
		bindings->any_pending = true;
	return true;
}

/* A definition may lie across two lines of the cache. */
KLD_INLINE void
prefetch_definition(const struct kld_node *node)
{
	__builtin_prefetch(node);
	__builtin_prefetch(
	    (void *)((uintptr_t)node + offsetof(struct kld_definition, flags)));
}

/* Take each search as far as it goes without waiting for memory. */
KLD_INLINE void
begin_searches(const struct kld_table *table, struct query *first,
    const struct query *end)
{
	for (struct query *q = first; q != end; q++) {
		q->node = *kld_bucket(table, q->hash);
		if (KLD_CONFIG_FAST)
			prefetch_definition(q->node);
	}
	for (struct query *q = first; KLD_CONFIG_FAST && q != end; q++) {
		const struct kld_node *node = q->node, *child;

		if (node == NULL)
			continue;
		child = node->child[q->hash > node->key];
		__builtin_prefetch(node->name);
		q->node = node->key == q->hash ? node : child;
		prefetch_definition(q->node);
	}
}

/* A stored hash is proved right by a name that it finds, or else is checked. */
KLD_INLINE bool
finish_search(const struct kld_input *input, struct kld_bindings *bindings,
    const struct query *query)
{
	const char *name = kld_symbol_name(&bindings->symbols, query->index);
	const struct kld_definition *found =
	    (const void *)kld_tree_find(query->node, query->hash, name);

	if (KLD_CONFIG_FAST && KLD_LIKELY(found && !found->object)) {
		import(bindings, query->index, found);
		return true;
	}
	if (KLD_CONFIG_FAST && found == NULL && kld_is_prelinked(input) &&
	    kld_hash_padded(name) != query->hash)
		return KLD_MALFORMED(input->context,
		    "the hash that it stores for %s is wrong", name);
	return bind_elsewhere(input->context, bindings, query, found);
}

/*
 * A prelinked module keeps an undefined symbol's hash as its size. It has none
 * for a hidden one, which KLD_PORT_EXPORTS looks up too.
 */
KLD_INLINE uint32_t
hash_of(const struct kld_input *input, const struct kld_symbol *symbol,
    const char *name)
{
	if (KLD_CONFIG_FAST && kld_is_prelinked(input) &&
	    (symbol->flags & KLD_UNDEFINED) &&
	    !kld_port_exports(input->context))
		return symbol->size;
	return (uint32_t)kld_hash_padded(name);
}

/* Settle a symbol that needs no lookup, or say that it needs one. */
KLD_INLINE bool
needs_lookup(struct kld_bindings *bindings, const struct kld_plan *plan,
    uint32_t index, const char *name)
{
	uint16_t *flags = &bindings->flags[index];

	if (!KLD_LIKELY(*flags & KLD_UNDEFINED)) {
		if (plan->input->context->flags &
		    (KLD_NEVER_YIELD | KLD_PRIVATE))
			*flags &= (uint16_t)~KLD_SOUGHT;
	} else if (kld_may_be_provided(plan, name) &&
	    kld_bind_provided(bindings, plan, index)) {
		return false;
	} else if (!KLD_LIKELY(*flags & KLD_SOUGHT)) {
		*flags |= KLD_PENDING;
		give_up(bindings, index);
	}
	return *flags & KLD_SOUGHT;
}

KLD_INLINE bool
bind_batch(struct kld_bindings *bindings, const struct kld_plan *plan,
    struct query *batch, size_t count)
{
	const struct kld_input *input = plan->input;
	const struct kld_table *table = input->context->port->symbols;
	const struct kld_symbols symbols = bindings->symbols;
	struct query *end = batch;

	for (size_t i = 0; i < count; i++) {
		uint32_t index = batch[i].index;
		const struct kld_symbol *symbol = &symbols.all[index];
		const char *name = symbols.names + symbol->name;

		if (!needs_lookup(bindings, plan, index, name))
			continue;
		*end = (struct query){ NULL, index,
			hash_of(input, symbol, name) };
		if (KLD_CONFIG_FAST && table != NULL)
			__builtin_prefetch(kld_bucket(table, end->hash));
		end++;
	}
	if (table != NULL)
		begin_searches(table, batch, end);
	for (; batch != end; batch++) {
		if (!finish_search(input, bindings, batch))
			return false;
	}
	return true;
}

/* Imports and exports come in no order, so they are parted without a branch. */
KLD_STAGE KLD_OWN_FRAME bool
kld_bind_kernel(struct kld_bindings *bindings, const struct kld_plan *plan)
{
	const struct kld_port *port = plan->input->context->port;
	const uint32_t count = bindings->symbols.count;
	const uint16_t *flags = bindings->flags;
	struct query batch[BATCH] = { 0 };

	if (KLD_CONFIG_FAST && port->symbols != NULL)
		kld_fit_table(port, 0);
	for (uint32_t i = bindings->symbols.first_global; i < count;) {
		size_t size = 0;

		for (; i < count && size < BATCH; i++) {
			batch[size].index = i;
			size += (flags[i] & (KLD_UNDEFINED | KLD_SOUGHT)) != 0;
		}
		if (!bind_batch(bindings, plan, batch, size))
			return false;
	}
	return true;
}
