/* Offsets within the segments, for the sections and for the pools. */
#include "plan.h"

/*
 * How many stubs and GOT slots a module needs shows only while relocating, and
 * a pass just to count them would double the cost of every load. A stub for
 * each import is enough for nearly every module, and a pool also gets the rest
 * of its last page.
 */
KLD_STAGE void
kld_guess_room(struct kld_plan *plan, uint32_t stub_size)
{
	const struct kld_input *input = plan->input;
	uint32_t *stubs = &plan->rooms[KLD_STUB_POOL].size;

	if (kld_is_prelinked(input)) {
		*stubs = KLD_LITTLE(input->header.stub_room);
		if (KLD_CONFIG_GOT)
			plan->rooms[KLD_GOT_POOL % KLD_POOLS].size = KLD_LITTLE(
			    input->header.got_room);
	} else if (input->abi.has_code &&
	    __builtin_mul_overflow(input->sought_count, stub_size, stubs)) {
		*stubs = ~0U;
	}
}

/* The next offset that suits. A segment that is once too large stays so. */
KLD_INLINE uint32_t
take(struct kld_need *need, uint32_t size, uint32_t align)
{
	const uint32_t mask = align - (align != 0);
	const uint32_t start = ((need->size - 1) | mask) + 1;

	need->align_mask |= mask;
	need->size = start + size;
	if (!KLD_LIKELY((start | size) < KLD_CEILING))
		need->size = KLD_CEILING + 1;
	return start;
}

KLD_INLINE void
place_room(struct kld_need *need, struct kld_room *room)
{
	if (room->size != 0)
		room->offset = take(need, room->size, KLD_WORD);
}

/* After an order, the sections are met at random, so they are fetched ahead. */
#define LOOKAHEAD 24U

/* The loop is folded for a module that has no order, islands or arrays. */
KLD_INLINE void
place_sections(struct kld_plan *plan, bool is_simple)
{
	const struct kld_section *const sections = plan->input->sections;
	struct kld_room *const islands = KLD_CONFIG_RELAYOUT && !is_simple ?
	    plan->islands :
	    NULL;
	struct kld_chunk *const chunks = plan->chunks;
	const size_t count = plan->loaded_count;

	for (size_t i = 0; i < count; i++) {
		const size_t index = kld_nth(plan, i);
		struct kld_chunk *chunk = &chunks[index];
		struct kld_need *need = &plan->needs[chunk->segment];

		if (KLD_FOLDS_ALL && !is_simple && i + LOOKAHEAD < count) {
			__builtin_prefetch(&chunks[kld_nth(plan, i + LOOKAHEAD)]
						.segment,
			    1);
			__builtin_prefetch(
			    &sections[kld_nth(plan, i + LOOKAHEAD)].align);
		}
		if (islands != NULL)
			place_room(need, &islands[2 * index]);
		chunk->address = take(need, chunk->size,
		    is_simple ? sections[index].align :
				kld_alignment(&sections[index], chunk));
		if (islands != NULL)
			place_room(need, &islands[2 * index + 1]);
	}
}

KLD_STAGE void
kld_place(struct kld_plan *plan)
{
	if (KLD_CONFIG_RELAYOUT)
		__builtin_memset(plan->needs, 0, sizeof(plan->needs));
	if (KLD_FOLDS_ALL && plan->islands == NULL && plan->array_count == 0 &&
	    !plan->is_ranked)
		place_sections(plan, true);
	else
		place_sections(plan, false);
	for (unsigned pool = 0; pool < KLD_POOLS; pool++) {
		struct kld_need *need = &plan->needs[kld_pool_segment(pool)];

		need->align_mask |= KLD_WORD - 1;
		plan->rooms[pool].offset = (need->size + KLD_WORD - 1) &
		    ~(uint32_t)(KLD_WORD - 1);
	}
}
