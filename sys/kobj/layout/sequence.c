/*
 * The order of the loaded sections. Within each segment it is by rank, and
 * then as in the file, with the bss of a rank last. A set lies in one piece,
 * where its foremost member would.
 */
#include "plan.h"

#define NO_PRIORITY 65536U

/* No file has so many sections that a position would reach this bit. */
#define SEGMENT_SHIFT 28

/* Ranks are small unless they spread over this many times the sections. */
#define SPARSEST_RANKS 4U

enum criterion { LEADER, CLASS, SMALL_FIRST };

/* With a global pointer, small data must stay near the start. */
enum section_class { SMALL_DATA, CONTENTS, BSS };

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
	return plan->chunks[index].traits & KLD_REVERSED ?
	    NO_PRIORITY - number :
	    1 + number;
}

KLD_INLINE enum section_class
class_of(const struct kld_input *input KLD_UNUSED,
    const struct kld_section *section)
{
	if (cpu_is_small_data(input->section_names + section->name,
		section->flags))
		return SMALL_DATA;
	return section->type == SHT_NOBITS ? BSS : CONTENTS;
}

KLD_INLINE uint32_t
sort_key(const struct kld_plan *plan, uint32_t index, enum criterion criterion)
{
	const uint32_t leader = plan->chunks[index].leader;
	enum section_class class;

	if (criterion == LEADER)
		return leader;
	class = class_of(plan->input, &plan->input->sections[leader]);
	return criterion == CLASS ? class : class != SMALL_DATA;
}

KLD_INLINE void
sort_by(const struct kld_plan *plan, enum criterion criterion)
{
	struct kld_keyed *item = plan->sequence;

	for (uint32_t left = plan->loaded_count; left > 0; left--, item++)
		item->key = sort_key(plan, item->index, criterion);
	kld_sort(plan->sequence, plan->loaded_count);
}

/* A set has the lowest rank of its members. */
static void
rank_sets(const struct kld_plan *plan, unsigned *ranks)
{
	const struct kld_chunk *chunks = plan->chunks;
	const uint32_t count = plan->input->section_count;

	for (uint32_t i = 1; i < count; i++) {
		if (ranks[i] < ranks[chunks[i].leader])
			ranks[chunks[i].leader] = ranks[i];
	}
	for (uint32_t i = 1; i < count; i++)
		ranks[i] = ranks[chunks[i].leader];
}

/*
 * Ranks from the bound up count as equal. Each rank gets a list of its
 * sections, and the links take the place of the ranks.
 */
static bool
sort_by_small_ranks(const struct kld_plan *plan, unsigned *ranks,
    uint32_t bound)
{
	const struct kld_input *input = plan->input;
	struct kld_keyed *const first = plan->sequence;
	struct kld_keyed *item = first + plan->loaded_count;
	uint32_t *heads = kld_alloc_zeros(input->context,
	    &input->reader->scratch, bound + 1, sizeof(*heads));

	if (heads == NULL)
		return false;
	while (item != first) {
		uint32_t index = (--item)->index;
		uint32_t *head =
		    &heads[ranks[index] < bound ? ranks[index] : bound];

		ranks[index] = *head;
		*head = index;
	}
	for (const uint32_t *head = heads; head <= heads + bound; head++) {
		for (uint32_t index = *head; index != 0; index = ranks[index])
			item++->index = index;
	}
	return true;
}

/* An order file's ranks and a shuffle's are small, but a port's need not be. */
static bool
sort_by_rank(struct kld_plan *plan, unsigned *ranks)
{
	const uint32_t count = plan->loaded_count;
	struct kld_keyed *items = plan->sequence;
	uint32_t bound = 0;

	plan->is_ranked = true;
	if (plan->sets_need_sorting)
		rank_sets(plan, ranks);
	/* Adding one leaves out the highest rank of all, which is COMMON's. */
	for (uint32_t i = 0; KLD_CONFIG_FAST && i < count; i++) {
		uint32_t next = ranks[items[i].index] + 1;

		bound = next > bound ? next : bound;
	}
	if (KLD_CONFIG_FAST && bound / SPARSEST_RANKS <= count)
		return sort_by_small_ranks(plan, ranks, bound);
	for (uint32_t i = 0; i < count; i++)
		items[i].key = ranks[items[i].index];
	kld_sort(items, count);
	return true;
}

/* Until the sections are placed, a chunk's address serves for its position. */
KLD_INLINE uint32_t
key_within_set(const struct kld_plan *plan, uint32_t index)
{
	const struct kld_section *section = &plan->input->sections[index];

	if (kld_is_array(&plan->chunks[index]))
		return priority_of(plan, index);
	if (section->flags & SHF_LINK_ORDER)
		return (uint32_t)plan->chunks[section->link].address;
	return 0;
}

/* This comes last, since a link-order table follows other sections' places. */
KLD_NOINLINE void
sort_within_sets(const struct kld_plan *plan)
{
	const uint32_t count = plan->loaded_count;
	struct kld_keyed *items = plan->sequence;

	for (uint32_t i = 0; i < count; i++) {
		struct kld_chunk *chunk = &plan->chunks[items[i].index];

		chunk->address = (uint32_t)chunk->segment << SEGMENT_SHIFT | i;
		items[i].key = chunk->leader;
	}
	for (uint32_t start = 0, end; start < count; start = end) {
		for (end = start + 1;
		     end < count && items[end].key == items[start].key; end++)
			continue;
		if (KLD_FOLDS_ALL && end - start == 1)
			continue;
		for (uint32_t i = start; i < end; i++)
			items[i].key = key_within_set(plan, items[i].index);
		kld_sort_using(items + start, end - start, items + count);
	}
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

/*
 * List the loaded sections, and say whether that needs no sort. A prelinked
 * module is in order already, and most others need only their bss put last.
 */
KLD_INLINE bool
list_sections(const struct kld_plan *plan)
{
	const struct kld_input *input = plan->input;
	const bool moves_bss = KLD_CONFIG_FAST && !CPU_HAS_GP &&
	    !plan->sets_need_sorting && !kld_is_prelinked(input);
	const uint32_t count = kld_all_sections(input);
	const struct kld_section *section = input->sections + 1;
	const struct kld_chunk *chunk = plan->chunks + 1;
	struct kld_keyed *next = plan->sequence;
	struct kld_keyed *spare = next + plan->loaded_count, *later = spare;

	for (uint32_t i = 1; i < count; i++, section++, chunk++) {
		if (!kld_is_loaded(chunk))
			continue;
		if (class_of(input, section) == BSS && moves_bss)
			later++->index = i;
		else
			next++->index = i;
	}
	while (spare != later)
		next++->index = spare++->index;
	return moves_bss || kld_is_prelinked(input);
}

KLD_STAGE bool
kld_arrange(struct kld_plan *plan, unsigned *ranks)
{
	const struct kld_input *input = plan->input;
	bool is_simple;

	/* A sort needs as much room again. */
	plan->sequence = kld_alloc(input->context, &input->reader->scratch,
	    plan->loaded_count,
	    (kld_is_prelinked(input) ? 1 : 2) * sizeof(*plan->sequence));
	if (plan->sequence == NULL)
		return false;
	/* The sorts are stable, so the weakest criterion comes first. */
	is_simple = list_sections(plan);
	if (!is_simple) {
		sort_by(plan, LEADER);
		sort_by(plan, CLASS);
	}
	if (KLD_CONFIG_ORDER && ranks != NULL) {
		if (!sort_by_rank(plan, ranks))
			return false;
		if (CPU_HAS_GP)
			sort_by(plan, SMALL_FIRST);
	}
	if (!is_simple)
		sort_within_sets(plan);
	if (plan->sets_need_uniting)
		find_ends_of_sets(plan);
	return true;
}
