/*
 * Addresses for symbols. The kernel's are bound during the load, since no
 * module can change them. Only those of other modules wait for affix.
 */
#include "object.h"

static void
import(struct kld_symbol *symbol, const struct kld_definition *definition)
{
	symbol->address = definition->address;
	symbol->section = 0;
	symbol->state = KLD_IMPORTED;
	symbol->flags = definition->flags & KLD_FUNCTION;
}

/* Either a definition in the table, or the spare one filled in, or NULL. */
KLD_INLINE const struct kld_definition *
find(const struct kld_port *port, const char *name,
    struct kld_definition *spare)
{
	struct kld_node *node = kld_table_find_padded(port->symbols, name);

	if (node != NULL || port->resolve == NULL)
		return (struct kld_definition *)node;
	*spare = (struct kld_definition){ 0 };
	return port->resolve(port->cookie, name, spare) ? spare : NULL;
}

static bool
define_in(struct kld_symbol *symbol, uint32_t section, size_t offset)
{
	symbol->address = offset;
	symbol->section = section;
	symbol->state = KLD_DEFINED;
	return true;
}

/* What a linker would define: the GOT, and the bounds of link sets. */
static bool
provide(struct kld_object *object, struct kld_symbol *symbol, const char *name)
{
	const char *start, *set_name;
	const struct kld_set *set;

	if ((name[1] != 'G' && name[2] != 's') || (symbol->flags & KLD_OFFERED))
		return false;
	if (name[1] == 'G' &&
	    __builtin_strcmp(name, "_GLOBAL_OFFSET_TABLE_") == 0)
		return define_in(symbol,
		    object->section_count + KLD_GOT_SECTION, 0);
	start = kld_after(name, "__start_");
	set_name = start ? start : kld_after(name, "__stop_");
	if (set_name == NULL || object->sets.buckets == NULL)
		return false;
	set = (struct kld_set *)kld_table_find_padded(&object->sets, set_name);
	if (set == NULL)
		return false;
	if (start != NULL)
		return define_in(symbol, set->first, 0);
	return define_in(symbol, set->last, object->sections[set->last].size);
}

void
kld_bind_kernel(struct kld_object *object)
{
	struct kld_symbol *symbol = object->globals;
	struct kld_symbol *end = object->symbols + object->symbol_count;
	const struct kld_port *port = object->port;
	const char *names = object->symbol_names.text;

	for (; symbol != end; symbol++) {
		const char *name = names + symbol->name;
		const struct kld_definition *definition;
		struct kld_definition spare;

		if (symbol->state != KLD_WAITING ||
		    (name[0] == '_' && provide(object, symbol, name)))
			continue;
		object->import_count++;
		definition = find(port, name, &spare);
		if (definition != NULL && definition->object == NULL)
			import(symbol, definition);
		else
			object->any_unbound = true;
	}
}

/* Import a symbol if anyone defines it now. Not finding it is no error. */
int
kld_bind_symbol(struct kld_object *object, struct kld_symbol *symbol)
{
	const struct kld_port *port = object->port;
	const char *name = object->symbol_names.text + symbol->name;
	struct kld_definition spare;
	const struct kld_definition *definition = find(port, name, &spare);
	int error;

	if (definition == NULL)
		return 0;
	if (definition->object != NULL && port->hold != NULL &&
	    (error = port->hold(port->cookie, object, definition->object)) != 0)
		return kld_fail(object, error,
		    "cannot hold %s, which defines %s (error %u)",
		    definition->object->name, name, (unsigned)error);
	import(symbol, definition);
	return 0;
}

/* Afterwards a symbol that is wanted and still waits is missing. */
int
kld_bind_modules(struct kld_object *object)
{
	struct kld_symbol *symbol = object->globals;
	struct kld_symbol *end = object->symbols + object->symbol_count;

	for (; object->any_unbound && symbol != end; symbol++) {
		int error;

		if (symbol->state != KLD_WAITING ||
		    !(symbol->flags & (KLD_WANTED | KLD_OFFERED)))
			continue;
		if ((error = kld_bind_symbol(object, symbol)) != 0)
			return error;
		/* Binding has cleared these flags. */
		if (symbol->flags & KLD_OFFERED)
			symbol->state = KLD_DEFINED;
		else if (symbol->flags & KLD_WEAK)
			symbol->state = KLD_ABSENT;
	}
	return 0;
}

/* Section 0 stays at address 0, which spares the others a test. */
void
kld_place_symbols(struct kld_object *object)
{
	const struct kld_section *sections = object->sections;
	struct kld_symbol *symbol = object->symbols;
	struct kld_symbol *end = symbol + object->symbol_count;

#pragma GCC unroll 4
	for (; symbol != end; symbol++)
		symbol->address += sections[symbol->section].address;
}

/* Undo that, and all that relocating has noted, before a new layout. */
void
kld_unplace_symbols(struct kld_object *object)
{
	for (uint32_t i = 0; i < object->symbol_count; i++) {
		struct kld_symbol *symbol = &object->symbols[i];

		symbol->address -= object->sections[symbol->section].address;
		symbol->flags &= (unsigned char)~KLD_OF_LAYOUT;
	}
}
