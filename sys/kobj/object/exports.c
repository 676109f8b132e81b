/*
 * Publishing an object's global symbols, and withdrawing them.
 *
 * The table holds one definition of each name, and that one heads a list of
 * the others. A strong definition comes first, and weak ones follow from the
 * oldest on. What the kernel defines is never published by a module.
 */
#include "../symbol/scope.h"
#include "installed.h"

/* The port has said already that the kernel lacks this name. */
#define ASKED	    KLD_SOUGHT
/* This export is not in the table, though the object's others are. */
#define UNPUBLISHED 0x8000U

/* What became of a definition that was to be published. */
enum outcome { PUBLISHED, LEFT_OUT, DUPLICATE };

static void
replace(struct kld_table *table, struct kld_definition *old,
    struct kld_definition *new)
{
	kld_table_remove(table, &old->node);
	if (new != NULL)
		kld_table_add(table, &new->node);
}

/* Freestanding C++ often defines this itself, and each module has its own. */
static bool
is_dso_handle(const struct kld_definition *definition)
{
	return KLD_CONFIG_SHARING &&
	    __builtin_strcmp(definition->node.name, "__dso_handle") == 0;
}

/* A name may be taken if one of the two is weak, or if they agree. */
KLD_NOINLINE enum outcome
join(struct kld_table *table, struct kld_definition *ours,
    struct kld_definition *first)
{
	bool weak = ours->flags & KLD_WEAK,
	     first_weak = first->flags & KLD_WEAK;

	if (!weak && !first_weak)
		return ours->address == first->address || is_dso_handle(ours) ?
		    LEFT_OUT :
		    DUPLICATE;
	if (first->object == NULL || table == NULL)
		return LEFT_OUT;
	if (!KLD_CONFIG_SHARING)
		return weak ? LEFT_OUT : DUPLICATE;
	if (weak) {
		while (first->shadowed != NULL && first->object != ours->object)
			first = first->shadowed;
		if (first->object == ours->object)
			return LEFT_OUT;
		first->shadowed = ours;
	} else {
		ours->shadowed = first;
		replace(table, first, ours);
	}
	return PUBLISHED;
}

/* The port may know the name, unless it has said already that it does not. */
KLD_NOINLINE enum outcome
publish_with_care(struct kld_object *object, struct kld_definition *ours,
    unsigned *clashes)
{
	const struct kld_port *port = object->context.port;
	struct kld_definition answer, *first = &answer;
	struct kld_table *table = NULL;
	enum outcome outcome;

	if ((ours->flags & ASKED) ||
	    !kld_ask_port(port, ours->node.name, ours->node.key, &answer)) {
		table = port->symbols;
		first = (struct kld_definition *)kld_table_add(table,
		    &ours->node);
	}
	ours->flags &= ~ASKED;
	if (first == NULL)
		return PUBLISHED;
	outcome = join(table, ours, first);
	if (outcome == DUPLICATE && (*clashes)++ < KLD_MOST_MESSAGES)
		kld_refuse_duplicate(&object->context, ours->node.name, first);
	return outcome;
}

/* This goes on after a duplicate, so as to name them all. */
static bool
publish_all(struct kld_object *object)
{
	const struct kld_port *port = object->context.port;
	struct kld_definition *ours = object->exports;
	struct kld_definition *const end = ours + object->export_count;
	const bool table_is_all = KLD_CONFIG_FAST && !kld_port_answers(port);
	struct kld_table *const table = port->symbols;
	unsigned clashes = 0;

	if (KLD_CONFIG_FAST)
		kld_fit_table(port, object->export_count);
	kld_lock(port, true);
	for (; ours != end; ours++) {
		if (table_is_all && !(ours->flags & ASKED) &&
		    KLD_LIKELY(kld_add_node(table, &ours->node) == NULL))
			continue;
		if (publish_with_care(object, ours, &clashes) != PUBLISHED)
			ours->flags |= UNPUBLISHED;
	}
	object->is_published = true;
	kld_lock(port, false);
	if (KLD_CONFIG_MESSAGES && clashes > 1)
		kld_fail(&object->context, KLD_CAUSE_DUPLICATE,
		    "%u symbols are duplicates", clashes);
	return clashes == 0;
}

bool
kld_export(struct kld_object *object)
{
	const struct kld_bindings bindings = object->details->bindings;
	const struct kld_symbols *symbols = &bindings.symbols;
	struct kld_definition *exported;
	bool private = object->context.flags & KLD_PRIVATE;
	unsigned kept = KLD_FUNCTION | KLD_WEAK | KLD_IN_INIT |
	    (private ? 0 : ASKED);

	if (object->export_room == 0 || kld_port_exports(&object->context))
		return true;
	object->exports = exported = kld_alloc(&object->context, &object->arena,
	    object->export_room, sizeof(*exported));
	if (exported == NULL)
		return false;
	for (size_t i = symbols->first_global; i < symbols->count; i++) {
		const unsigned flags = bindings.flags[i];

		if (!KLD_LIKELY(flags & KLD_EXPORTED) ||
		    !KLD_LIKELY(!(flags & KLD_NOT_LOADED)))
			continue;
		exported->node.name = kld_symbol_name(symbols, i);
		exported->node.key = kld_symbol_hash(symbols, i);
		exported->address = bindings.addresses[i];
		exported->object = object;
		exported->flags = flags & kept;
		exported++->shadowed = NULL;
	}
	object->export_count = (uint32_t)(exported - object->exports);
	return private || publish_all(object);
}

/* The definition may have others of its name before it or after it. */
KLD_NOINLINE void
withdraw_shared(const struct kld_port *port, struct kld_definition *ours)
{
	struct kld_definition *first = kld_find_in_table(port, ours->node.name,
	    ours->node.key);

	if (first == ours) {
		replace(port->symbols, ours, ours->shadowed);
		return;
	}
	while (first->shadowed != ours)
		first = first->shadowed;
	first->shadowed = ours->shadowed;
}

/* Withdraw the exports that have all of some flags. */
static void
withdraw_those(struct kld_object *object, unsigned flags)
{
	const struct kld_port *port = object->context.port;
	struct kld_table *const table = port->symbols;
	struct kld_definition *const first = object->exports;

	if (!object->is_published)
		return;
	kld_lock(port, true);
	for (struct kld_definition *ours = first + object->export_count;
	     ours != first;) {
		if (((--ours)->flags & (flags | UNPUBLISHED)) != flags)
			continue;
		ours->flags |= UNPUBLISHED;
		if (KLD_CONFIG_SHARING &&
		    ((ours->flags & KLD_WEAK) || ours->shadowed != NULL))
			withdraw_shared(port, ours);
		else
			kld_remove_node(table, &ours->node);
	}
	kld_lock(port, false);
	if (KLD_CONFIG_FAST && table->given_buckets != NULL)
		kld_fit_table(port, 0);
}

void
kld_withdraw(struct kld_object *object)
{
	if (kld_is_installed(object))
		kld_withdraw_installed(object->installed);
	withdraw_those(object, 0);
}

void
kld_withdraw_init(struct kld_object *object)
{
	withdraw_those(object, KLD_IN_INIT);
}

const struct kld_definition *
kld_lookup_in(const struct kld_object *object, const char *name)
{
	kld_addr_t hash = kld_hash(name);

	if (kld_is_installed(object))
		return kld_lookup_installed(object->installed, name);
	for (uint32_t i = 0; i < object->export_count; i++) {
		const struct kld_definition *exported = &object->exports[i];

		if (kld_compare(hash, name, &exported->node) == 0)
			return KLD_CONFIG_FREE_INIT && object->init_is_freed &&
				(exported->flags & KLD_IN_INIT) ?
			    NULL :
			    exported;
	}
	return NULL;
}
