/*
 * Forgetting the assembler's labels, whose names begin with ".L". Where linkers
 * may shorten code, they stay in an object and are most of its symbols.
 */
#include "../support/hash.h"
#include "../support/text.h"
#include "load.h"

/* A label that a stub was made for gives the stub its name, and so stays. */
KLD_INLINE bool
is_spent_label(const struct kld_bindings *bindings, size_t index)
{
	return kld_is_label(kld_symbol_name(&bindings->symbols, index)) &&
	    !(bindings->flags[index] & KLD_NEEDED);
}

/* The room for a padded name and its end, in whole words if they are copied. */
KLD_INLINE size_t
room_for_name(const char *name)
{
	size_t room = 8;

	if (!KLD_CONFIG_FAST)
		return kld_length(name) + 1;
	while (!kld_zero_bytes(KLD_LOAD(64, name + room - 8, false)))
		room += 8;
	return room;
}

/* A new table of names is made only if it is smaller than a size. */
static bool
gather_names(struct kld_object *object, struct kld_symbol *all, size_t most)
{
	struct kld_details *details = object->details;
	struct kld_symbols *symbols = &details->bindings.symbols;
	size_t size = 0;
	char *names;

	for (uint32_t i = 0; i < symbols->count && size < most; i++)
		size += room_for_name(symbols->names + all[i].name);
	if (size >= most)
		return true;
	names = kld_alloc(&object->context, &details->arena, 1,
	    size + KLD_NAME_PADDING);
	if (names == NULL)
		return false;
	__builtin_memset(names + size, 0, KLD_NAME_PADDING);
	size = 0;
	for (uint32_t i = 0; i < symbols->count; i++) {
		const char *name = symbols->names + all[i].name;
		size_t each = room_for_name(name);

		__builtin_memcpy(names + size, name, each);
		all[i].name = (uint32_t)size;
		size += each;
	}
	kld_give_back(&object->context, &details->arena, symbols->names);
	symbols->names = names;
	return true;
}

KLD_STAGE bool
kld_drop_labels(struct kld_object *object)
{
	struct kld_context *context = &object->context;
	struct kld_details *details = object->details;
	const struct kld_bindings old = details->bindings;
	struct kld_entry *entries =
	    (struct kld_entry *)(uintptr_t)details->latest_entry;
	/* The first symbol's empty name is the end of the table. */
	const size_t names_size = old.symbols.all[0].name;
	uint32_t count = 0, labels = 0;
	struct kld_symbol *all;
	kld_addr_t *addresses;
	uint16_t *flags;

	for (const struct kld_entry *e = entries; e != NULL; e = e->earlier)
		old.flags[e->symbol] |= KLD_NEEDED;
	for (uint32_t i = 1; i < old.symbols.first_global; i++)
		labels += is_spent_label(&old, i);
	if (labels == 0 && !details->skipped_labels)
		return true;
	all = kld_alloc(context, &details->arena, old.symbols.count - labels,
	    sizeof(*all) + sizeof(*addresses) + sizeof(*flags));
	if (all == NULL)
		return false;
	addresses = (kld_addr_t *)(all + old.symbols.count - labels);
	flags = (uint16_t *)(addresses + old.symbols.count - labels);
	/* Each old address gives way to the symbol's new index. */
	for (uint32_t i = 0; i < old.symbols.count; i++) {
		if (i < old.symbols.first_global && is_spent_label(&old, i))
			continue;
		all[count] = old.symbols.all[i];
		addresses[count] = old.addresses[i];
		flags[count] = old.flags[i];
		old.addresses[i] = count++;
	}
	for (struct kld_entry *e = entries; e != NULL; e = e->earlier)
		e->symbol = (uint32_t)old.addresses[e->symbol];
	details->bindings.symbols.all = all;
	details->bindings.symbols.count = count;
	details->bindings.symbols.first_global -= labels;
	details->bindings.addresses = addresses;
	details->bindings.flags = flags;
	kld_give_back(context, &details->arena, old.symbols.all);
	kld_give_back(context, &details->arena, old.addresses);
	return old.symbols.names == details->section_names ||
	    gather_names(object, all, names_size - names_size / 4);
}
