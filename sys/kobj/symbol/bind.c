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

KLD_INLINE bool
needs_stub(const struct kld_definition *definition)
{
	if (definition->object != NULL)
		return cpu_exports_need_stub(kld_elf_flags(definition->object));
	return CPU_KERNEL_NEEDS_STUBS || (definition->flags & KLD_BY_STUB);
}

KLD_INLINE void
import(struct kld_bindings *bindings, size_t index,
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
	kld_addr_t hash = kld_symbol_hash(&bindings->symbols, index);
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

/* A stored hash is proved right by a name that it finds, or else is checked. */
KLD_INLINE bool
look_up(const struct kld_input *input, struct kld_bindings *bindings,
    uint32_t index, const char *name)
{
	struct kld_context *context = input->context;
	const kld_addr_t hash = kld_symbol_hash(&bindings->symbols, index);
	const struct kld_definition *found = kld_find_in_table(context->port,
	    name, hash);
	bool now = kld_binds_now(context);
	struct kld_definition answer;

	if (found == NULL && kld_has_stored_hashes(input) &&
	    kld_hash_padded(name) != hash)
		return KLD_MALFORMED(context,
		    "the hash that it stores for %s is wrong", name);
	if (found == NULL && kld_ask_port(context->port, name, hash, &answer)) {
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

KLD_NOINLINE bool
bind_one(struct kld_bindings *bindings, const struct kld_plan *plan,
    uint32_t index)
{
	const char *name = kld_symbol_name(&bindings->symbols, index);
	uint16_t *flags = &bindings->flags[index];

	kld_bind_own(bindings, plan->chunks, index);
	if (!(*flags & KLD_UNDEFINED)) {
		if (plan->input->context->flags &
		    (KLD_NEVER_YIELD | KLD_PRIVATE))
			*flags &= (uint16_t)~KLD_SOUGHT;
	} else if ((KLD_CONFIG_GOT || !kld_is_prelinked(plan->input)) &&
	    kld_bind_provided(bindings, plan, index)) {
		return true;
	} else if (!(*flags & KLD_SOUGHT)) {
		*flags |= KLD_PENDING;
		give_up(bindings, index);
	}
	return !(*flags & KLD_SOUGHT) ||
	    look_up(plan->input, bindings, index, name);
}

/*
 * Nearly every import is the kernel's, and is the first node with its key.
 * This binds those and the plain definitions, up to one that needs bind_one().
 */
KLD_HOT size_t
bind_usual(struct kld_bindings *bindings, const struct kld_chunk *chunks,
    const struct kld_table *table, size_t index)
{
	const unsigned reference = KLD_UNDEFINED | KLD_SOUGHT;
	const struct kld_symbol *symbol = bindings->symbols.all + index;
	const uint32_t *hash = bindings->symbols.hashes +
	    (index - bindings->symbols.first_global);

	for (; index < bindings->symbols.count; index++, symbol++, hash++) {
		const struct kld_definition *found;
		const char *name;

		if (!KLD_LIKELY(symbol->flags == reference)) {
			if (symbol->flags & reference)
				break;
			kld_bind_own(bindings, chunks, index);
			continue;
		}
		name = bindings->symbols.names + symbol->name;
		found =
		    (const void *)kld_first_with_key(*kld_bucket(table, *hash),
			*hash);
		if (!KLD_LIKELY(found != NULL && found->object == NULL) ||
		    !KLD_LIKELY(!kld_may_be_provided(name)) ||
		    !KLD_LIKELY(__builtin_strcmp(name, found->node.name) == 0))
			break;
		import(bindings, index, found);
	}
	return index;
}

KLD_STAGE KLD_OWN_FRAME bool
kld_bind(struct kld_bindings *bindings, const struct kld_plan *plan)
{
	const struct kld_port *port = plan->input->context->port;
	const struct kld_table *table = KLD_CONFIG_FAST ? port->symbols : NULL;
	const size_t count = bindings->symbols.count;

	if (!kld_bind_locals(bindings, plan))
		return false;
	if (table != NULL)
		kld_fit_table(port, 0);
	for (size_t i = bindings->symbols.first_global; i < count; i++) {
		if (table != NULL &&
		    (i = bind_usual(bindings, plan->chunks, table, i)) == count)
			break;
		if (!bind_one(bindings, plan, (uint32_t)i))
			return false;
	}
	return true;
}
