/* Addresses for the module's own symbols, and for those that ld would define.
 */
#include "../support/text.h"
#include "bind.h"

/* Each module has a __dso_handle of its own, which only has to lie in it. */
static uint32_t
first_lasting_section(const struct kld_plan *plan)
{
	for (uint32_t i = 1; i < kld_all_sections(plan->input); i++) {
		const struct kld_chunk *chunk = &plan->chunks[i];

		if (kld_is_loaded(chunk) && chunk->size != 0 &&
		    !kld_is_init(chunk->segment))
			return i;
	}
	return 0;
}

static bool
find_bound_of_set(const struct kld_plan *plan, const char *name,
    struct kld_spot *spot)
{
	const char *start = kld_after(name, "__start_");
	const char *set_name = start ? start : kld_after(name, "__stop_");
	const struct kld_set *set = set_name ? kld_link_set(plan, set_name) :
					       NULL;

	if (set == NULL)
		return false;
	spot->section = start ? set->first : set->last;
	spot->offset = start ? 0 : plan->chunks[set->last].size;
	return true;
}

/* Prelinking has defined all of these already, but for those of the GOT. */
KLD_STAGE bool
kld_provide(const struct kld_plan *plan, const char *name,
    struct kld_spot *spot)
{
	const struct kld_input *input = plan->input;

	*spot = (struct kld_spot){ input->section_count + KLD_GOT_SECTION, 0 };
	if (KLD_CONFIG_GOT && cpu_names_gp(name)) {
		spot->offset = CPU_GP_OFFSET;
		return true;
	}
	if (KLD_CONFIG_GOT && name[0] == '_' && name[1] == 'G')
		return __builtin_strcmp(name, "_GLOBAL_OFFSET_TABLE_") == 0;
	if (kld_is_prelinked(input))
		return false;
	if (__builtin_strcmp(name, "__dso_handle") != 0)
		return find_bound_of_set(plan, name, spot);
	spot->section = first_lasting_section(plan);
	return true;
}

static kld_word_t
provided_address(const struct kld_plan *plan, const char *name)
{
	struct kld_spot spot;

	kld_provide(plan, name, &spot);
	return (kld_word_t)(plan->chunks[spot.section].address + spot.offset);
}

KLD_STAGE void
kld_bind_own(struct kld_bindings *bindings, const struct kld_plan *plan)
{
	const struct kld_symbols symbols = bindings->symbols;
	const struct kld_chunk *chunks = plan->chunks;
	kld_addr_t *addresses = bindings->addresses;
	uint16_t *flags = bindings->flags;
	size_t i = 0;

	/* Local symbols are most of them, and need no test. */
	for (; KLD_CONFIG_FAST && i < symbols.first_global; i++) {
		const struct kld_chunk *chunk = &chunks[symbols.all[i].section];

		addresses[i] =
		    (kld_word_t)(symbols.all[i].value + chunk->address);
		flags[i] = symbols.all[i].flags | chunk->symbol_flags;
	}
	for (; i < symbols.count; i++) {
		const struct kld_chunk *chunk = &chunks[symbols.all[i].section];

		if (flags[i] & KLD_IMPORTED)
			continue;
		flags[i] &= (uint16_t)~KLD_NEEDED;
		flags[i] |= chunk->symbol_flags;
		if (KLD_PROVIDES && (flags[i] & KLD_PROVIDED))
			addresses[i] = provided_address(plan,
			    symbols.names + symbols.all[i].name);
		else if (flags[i] & KLD_UNDEFINED)
			addresses[i] = 0;
		else
			addresses[i] =
			    (kld_word_t)(symbols.all[i].value + chunk->address);
	}
}
