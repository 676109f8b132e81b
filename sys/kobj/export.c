/* Publishing an object's global symbols, and withdrawing them. */
#include "object.h"

/*
 * A name that is taken is an error, unless one of the two is weak or they
 * agree. The later module then still uses its own definition.
 */
static int
yield_to(const struct kld_object *object, const struct kld_definition *ours,
    const struct kld_definition *first)
{
	if (((ours->flags | first->flags) & KLD_WEAK) ||
	    ours->address == first->address)
		return 0;
	return kld_fail(object, KLD_ENOEXEC,
	    "duplicate symbol %s: %s already defines it; "
	    "rename it, or make it static or hidden",
	    ours->node.name,
	    first->object != NULL ? first->object->name : "the kernel");
}

/* Only a module's weak one, not the kernel's. Its users stay bound to it. */
static void
displace(struct kld_table *table, struct kld_definition *weak,
    struct kld_definition *strong)
{
	kld_table_remove(table, &weak->node);
	kld_table_add(table, &strong->node);
	weak->rival = strong;
	strong->rival = weak;
}

static inline int
publish(struct kld_object *object, const struct kld_symbol *symbol)
{
	const struct kld_port *port = object->port;
	const char *name = object->symbol_names.text + symbol->name;
	struct kld_definition *ours = &object->exports[object->export_count];
	struct kld_definition *first;

	ours->node.name = name;
	ours->node.key = kld_hash_padded(name);
	ours->address = symbol->address & object->last_address;
	ours->object = object;
	ours->rival = NULL;
	ours->flags = symbol->flags & (KLD_FUNCTION | KLD_WEAK);
	if (port->resolve != NULL) {
		struct kld_definition kernels = { 0 };

		if (port->resolve(port->cookie, name, &kernels))
			return yield_to(object, ours, &kernels);
	}
	first = (struct kld_definition *)kld_table_add(port->symbols,
	    &ours->node);
	if (first != NULL) {
		if (first->object == NULL ||
		    !(first->flags & ~ours->flags & KLD_WEAK))
			return yield_to(object, ours, first);
		displace(port->symbols, first, ours);
	}
	object->export_count++;
	return 0;
}

/* Goes on after a duplicate, so as to name them all. */
int
kld_export(struct kld_object *object)
{
	const struct kld_symbol *symbol = object->globals;
	const struct kld_symbol *end = object->symbols + object->symbol_count;
	int error = 0;

	if (object->offer_count == 0)
		return 0;
	object->exports = kld_alloc_raw(object, object->offer_count,
	    sizeof(*object->exports));
	if (object->exports == NULL)
		return KLD_ENOMEM;
	for (; symbol != end; symbol++) {
		if ((symbol->flags & KLD_OFFERED) &&
		    publish(object, symbol) != 0)
			error = KLD_ENOEXEC;
	}
	return error;
}

/* A weak one that has a rival is out of the table until the rival leaves. */
static inline void
withdraw(struct kld_table *table, struct kld_definition *export)
{
	struct kld_definition *rival = export->rival;

	export->object = NULL;
	if (rival != NULL) {
		rival->rival = NULL;
		if (export->flags & KLD_WEAK)
			return;
	}
	kld_table_remove(table, &export->node);
	if (rival != NULL)
		kld_table_add(table, &rival->node);
}

/* Those within some memory or, for NULL, all. The newest are the cheapest. */
void
kld_withdraw(struct kld_object *object, const struct kld_memory *within)
{
	struct kld_table *table = object->port->symbols;

	for (uint32_t i = object->export_count; i-- > 0;) {
		struct kld_definition *export = &object->exports[i];

		if (export->object != NULL &&
		    (within == NULL ||
			export->address - within->address < within->size))
			withdraw(table, export);
	}
}
