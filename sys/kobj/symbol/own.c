/*
 * Addresses for the module's own symbols, and for those that ld would define.
 */
#include "../support/text.h"
#include "bind.h"

/* Each module has a __dso_handle of its own, which only has to lie in it. */
static uint32_t
home_of_handle(struct kld_bindings *bindings, const struct kld_plan *plan)
{
	const uint32_t count = kld_all_sections(plan->input);
	uint32_t *index = &bindings->handle_section;

	/* A file can name it many times, so the search goes on where it ended.
	 */
	for (; *index < count; ++*index) {
		const struct kld_chunk *chunk = &plan->chunks[*index];

		if (kld_is_loaded(chunk) && chunk->size != 0 &&
		    !kld_is_init(chunk->segment))
			return *index;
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

/*
 * Prelinking has defined all of these already, but for those of the GOT. A new
 * name must be added to kld_may_be_provided() too.
 */
KLD_STAGE bool
kld_provide(struct kld_bindings *bindings, const struct kld_plan *plan,
    const char *name, struct kld_spot *spot)
{
	const struct kld_input *input = plan->input;

	if (KLD_FOLDS_ALL && !kld_may_be_provided(name))
		return false;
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
	spot->section = home_of_handle(bindings, plan);
	return true;
}

KLD_STAGE bool
kld_bind_provided(struct kld_bindings *bindings, const struct kld_plan *plan,
    uint32_t index)
{
	struct kld_spot spot;

	if (!kld_provide(bindings, plan,
		kld_symbol_name(&bindings->symbols, index), &spot))
		return false;
	bindings->flags[index] = KLD_PROVIDED;
	bindings->addresses[index] =
	    (kld_word_t)(plan->chunks[spot.section].address + spot.offset);
	return true;
}

KLD_STAGE bool
kld_bind_locals(struct kld_bindings *bindings, const struct kld_plan *plan)
{
	struct kld_bindings own = *bindings;
	const struct kld_chunk *chunks = plan->chunks;

	own.addresses = kld_alloc(plan->input->context, plan->input->kept,
	    own.symbols.count, sizeof(*own.addresses) + sizeof(*own.flags));
	if (own.addresses == NULL)
		return false;
	bindings->addresses = own.addresses;
	bindings->flags = own.flags =
	    (uint16_t *)(own.addresses + own.symbols.count);
	KLD_UNROLL
	for (size_t i = 0; i < own.symbols.first_global; i++)
		kld_bind_own(&own, chunks, i);
	return true;
}

KLD_STAGE void
kld_rebind_own(struct kld_bindings *bindings, const struct kld_plan *plan)
{
	for (uint32_t i = 0; i < bindings->symbols.count; i++) {
		unsigned flags = bindings->flags[i] &= (uint16_t)~KLD_NEEDED;

		if (flags & KLD_PROVIDED)
			kld_bind_provided(bindings, plan, i);
		else if (!(flags & (KLD_IMPORTED | KLD_UNDEFINED)))
			bindings->addresses[i] =
			    kld_own_address(&bindings->symbols.all[i],
				plan->chunks);
	}
}
