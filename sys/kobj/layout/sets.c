/*
 * Sets: sections that ld would join into one table, and that must therefore
 * lie in one piece. A link set is all sections of one name. Constructors form
 * a set, and so do destructors. Sections with SHF_LINK_ORDER go by name too,
 * unless they have a type of their own, as unwind tables do.
 */
#include "plan.h"

/* A link set's name has no dot in front, so it is never one of these. */
KLD_INLINE struct kld_node
set_identity(const struct kld_plan *plan, uint32_t index)
{
	const struct kld_chunk *chunk = &plan->chunks[index];
	uint32_t type = plan->input->sections[index].type;
	const char *name = kld_section_name(plan->input, index);

	if (kld_is_array(chunk))
		return (
		    struct kld_node){ .name = ".array", .key = chunk->role };
	if (chunk->role == KLD_LINK_ORDER && type != SHT_PROGBITS &&
	    type != SHT_NOBITS)
		return (struct kld_node){ .name = ".table", .key = type };
	return (struct kld_node){ .name = name, .key = kld_hash_padded(name) };
}

KLD_STAGE struct kld_set *
kld_set_of(const struct kld_plan *plan, uint32_t index)
{
	struct kld_node node = set_identity(plan, index);

	return (struct kld_set *)kld_tree_find(plan->sets, node.key, node.name);
}

KLD_STAGE const struct kld_set *
kld_link_set(const struct kld_plan *plan, const char *name)
{
	if (name[0] == '.')
		return NULL;
	return (
	    struct kld_set *)kld_tree_find(plan->sets, kld_hash(name), name);
}

KLD_STAGE bool
kld_join_set(struct kld_plan *plan, struct kld_slab *slab, uint32_t index,
    uint32_t flags)
{
	struct kld_set *set = kld_take(plan->input->context, slab,
	    sizeof(*set));
	struct kld_chunk *chunk = &plan->chunks[index];
	struct kld_set *older;

	if (set == NULL)
		return false;
	*set = (struct kld_set){ set_identity(plan, index), index, flags, index,
		index };
	older = (struct kld_set *)kld_tree_add(&plan->sets, &set->node);
	if (older != NULL) {
		plan->sets_need_uniting |= chunk->role == KLD_LINK_SET ||
		    older->flags != flags;
		older->flags |= flags;
		chunk->leader = older->leader;
		plan->sets_need_sorting = true;
	}
	return true;
}
