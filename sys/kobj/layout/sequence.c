/*
 * The order of the loaded sections. Within each segment it is by rank, and
 * then as in the file, but with bss last. A set lies in one piece, where its
 * foremost member would.
 */
#include "plan.h"

#define NO_PRIORITY 65536U

/* A position fits beneath a segment's number, as the file is so large at most.
 */
#define SEGMENT_SHIFT 28

enum criterion { WITHIN_SET, LEADER, CLASS, RANK };

/* With a global pointer, small data must stay near the start. */
enum class { SMALL_DATA, CONTENTS, BSS };

/* The N of .init_array.N, from 1. That of .ctors.N counts down. */
static uint32_t
priority_of(const struct kld_plan *plan, uint32_t index)
{
	const char *digit = kld_section_name(plan->input, index);
	uint32_t number = 0;

	if (plan->input->sections[index].type == SHT_PREINIT_ARRAY ||
	    __builtin_strcmp(digit, ".preinit_array") == 0)
		return 0;
	digit += *digit == '.';
	while (*digit != '\0' && *digit++ != '.')
		continue;
	do {
		if (*digit < '0' || *digit > '9')
			return 1 + NO_PRIORITY;
		number = number * 10 + (uint32_t)(*digit++ - '0');
		if (number >= NO_PRIORITY)
			return 1 + NO_PRIORITY;
	} while (*digit != '\0');
	return plan->chunks[index].reversed ? NO_PRIORITY - number : 1 + number;
}

KLD_INLINE enum class class_of(const struct kld_input *input, uint32_t index) {
	const struct kld_section *section = &input->sections[index];

	if (cpu_is_small_data(kld_section_name(input, index),
		section->flags)) return SMALL_DATA;
	return section->type == SHT_NOBITS ? BSS : CONTENTS;
}

/* Until the sections are placed, a chunk's address serves for its position. */
KLD_INLINE uint32_t
sort_key(const struct kld_plan *plan, uint32_t index, const unsigned *ranks,
    enum criterion criterion)
{
	const struct kld_section *section = &plan->input->sections[index];
	const struct kld_chunk *chunk = &plan->chunks[index];

	if (criterion == LEADER)
		return chunk->leader;
	if (criterion == CLASS)
		return class_of(plan->input, chunk->leader);
	if (KLD_CONFIG_ORDER && criterion == RANK)
		return ranks[chunk->leader];
	if (kld_is_array(chunk))
		return priority_of(plan, index);
	if (section->flags & SHF_LINK_ORDER)
		return (uint32_t)plan->chunks[section->link].address;
	return 0;
}

KLD_INLINE void
sort_by(const struct kld_plan *plan, const unsigned *ranks,
    enum criterion criterion)
{
	struct kld_keyed *item = plan->sequence;

	for (uint32_t left = plan->loaded_count; left > 0; left--, item++)
		item->key = sort_key(plan, item->index, ranks, criterion);
	kld_sort(plan->sequence, plan->loaded_count);
}

/* The sorts are stable, so the weakest criterion comes first. */
KLD_NOINLINE void
sort_sections(const struct kld_plan *plan, const unsigned *ranks)
{
	sort_by(plan, ranks, LEADER);
	sort_by(plan, ranks, CLASS);
	if (KLD_CONFIG_ORDER && ranks != NULL)
		sort_by(plan, ranks, RANK);
}

static void
rank_sets(const struct kld_plan *plan, unsigned *ranks)
{
	for (uint32_t i = 1; i < plan->input->section_count; i++) {
		uint32_t leader = plan->chunks[i].leader;

		if (ranks[i] < ranks[leader])
			ranks[leader] = ranks[i];
	}
}

/* A link-order table can be sorted only once the sections that it follows are.
 */
KLD_NOINLINE void
sort_with_sets(struct kld_plan *plan, unsigned *ranks)
{
	if (KLD_CONFIG_ORDER && ranks != NULL)
		rank_sets(plan, ranks);
	sort_sections(plan, ranks);
	for (uint32_t i = 0; i < plan->loaded_count; i++) {
		struct kld_chunk *chunk =
		    &plan->chunks[plan->sequence[i].index];

		chunk->address = (uint32_t)chunk->segment << SEGMENT_SHIFT | i;
	}
	sort_by(plan, ranks, WITHIN_SET);
	sort_sections(plan, ranks);
}

static void
find_ends_of_sets(const struct kld_plan *plan)
{
	struct kld_set *set = NULL;

	for (uint32_t i = 0; i < plan->loaded_count; i++) {
		uint32_t index = plan->sequence[i].index;

		if (plan->chunks[index].role != KLD_LINK_SET)
			continue;
		if (set == NULL || set->leader != plan->chunks[index].leader) {
			set = kld_set_of(plan, index);
			set->first = index;
		}
		set->last = index;
	}
}

/* Nearly every module needs no sort: only its bss must go last. */
KLD_INLINE bool
list_sections(const struct kld_plan *plan)
{
	const bool parts_bss = KLD_CONFIG_FAST && !CPU_HAS_GP &&
	    !plan->sets_need_sorting;
	const uint32_t count = kld_all_sections(plan->input);
	struct kld_keyed *next = plan->sequence;
	struct kld_keyed *spare = next + plan->loaded_count, *bss = spare;

	for (uint32_t i = 1; i < count; i++) {
		if (!kld_is_loaded(&plan->chunks[i]))
			continue;
		if (parts_bss && plan->input->sections[i].type == SHT_NOBITS)
			bss++->index = i;
		else
			next++->index = i;
	}
	while (spare != bss)
		next++->index = spare++->index;
	return parts_bss;
}

KLD_STAGE bool
kld_arrange(struct kld_plan *plan, unsigned *ranks)
{
	const struct kld_input *input = plan->input;

	plan->sequence = kld_alloc(input->context, &input->reader->scratch,
	    2 * (size_t)plan->loaded_count, sizeof(*plan->sequence));
	if (plan->sequence == NULL)
		return false;
	/* No order can name the storage of COMMON symbols. */
	if (KLD_CONFIG_ORDER && ranks != NULL)
		ranks[input->section_count + KLD_COMMON_SECTION] = ~0U;
	if (list_sections(plan) || kld_is_prelinked(input)) {
		if (KLD_CONFIG_ORDER && ranks != NULL)
			sort_by(plan, ranks, RANK);
	} else {
		sort_with_sets(plan, ranks);
		find_ends_of_sets(plan);
	}
	return true;
}
