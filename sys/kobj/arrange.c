/*
 * The sequence of the loaded sections. Afterwards it runs by segment, then by
 * rank, then as in the file with bss last; and each set is in one piece.
 */
#include "object.h"

#define NO_PRIORITY 65536U

enum criterion { WITHIN_SET, LEADER, SEGMENT_THEN_BSS, RANK, SEGMENT };

/* The N of .init_array.N. That of .ctors.N counts down. */
static uint32_t
priority(const struct kld_section *section)
{
	const char *digit = section->name + 1;
	uint32_t number = 0;

	if (section->type == SHT_PREINIT_ARRAY)
		return 0;
	while (*digit != '\0' && *digit++ != '.')
		continue;
	do {
		if (*digit < '0' || *digit > '9')
			return 1 + NO_PRIORITY;
		number = number * 10 + (uint32_t)(*digit++ - '0');
	} while (*digit != '\0' && number < NO_PRIORITY);
	if (number >= NO_PRIORITY)
		return 1 + NO_PRIORITY;
	return section->type == SHT_PROGBITS ? NO_PRIORITY - number :
					       1 + number;
}

KLD_INLINE uint32_t
sort_key(const struct kld_section *sections, const struct kld_section *section,
    const unsigned *ranks, enum criterion criterion)
{
	switch (criterion) {
	case WITHIN_SET:
		if (section->role >= KLD_CONSTRUCTORS)
			return priority(section);
		if (section->flags & SHF_LINK_ORDER)
			return sections[section->link].position;
		return 0;
	case LEADER:
		return section->leader;
	case SEGMENT_THEN_BSS:
		return 2U * section->segment +
		    (sections[section->leader].type == SHT_NOBITS);
	case RANK:
		return ranks[section->leader];
	default:
		return section->segment;
	}
}

KLD_INLINE void
sort_by(const struct kld_object *object, const unsigned *ranks,
    enum criterion criterion)
{
	const struct kld_section *sections = object->sections;
	struct kld_keyed *item = object->sequence;

	for (uint32_t left = object->loaded_count; left > 0; left--, item++)
		item->key = sort_key(sections, &sections[item->index], ranks,
		    criterion);
	kld_sort(object->sequence, object->loaded_count);
}

/* The sorts are stable, so the weakest criterion comes first. */
static void
sort_sections(const struct kld_object *object, const unsigned *ranks)
{
	sort_by(object, ranks, SEGMENT_THEN_BSS);
	if (ranks != NULL) {
		sort_by(object, ranks, RANK);
		sort_by(object, ranks, SEGMENT);
	}
}

/* Followers can be sorted only once their texts are, sets and all. */
static void
sort_sets(struct kld_object *object, const unsigned *ranks)
{
	sort_by(object, ranks, LEADER);
	sort_sections(object, ranks);
	for (uint32_t i = 0; i < object->loaded_count; i++)
		object->sections[object->sequence[i].index].position = i;
	sort_by(object, ranks, WITHIN_SET);
	sort_by(object, ranks, LEADER);
	sort_sections(object, ranks);
}

/* Note where sets begin and end, and chain the arrays in calling order. */
static void
mark_sets(struct kld_object *object)
{
	uint32_t *constructor = &object->constructors, leader = 0;
	struct kld_set *set = NULL;

	for (uint32_t i = 0; i < object->loaded_count; i++) {
		uint32_t index = object->sequence[i].index;
		struct kld_section *section = &object->sections[index];

		if (section->role == KLD_LINK_SET) {
			if (set == NULL || section->leader != leader) {
				leader = section->leader;
				set = kld_set_of(object, section);
				set->first = index;
			}
			set->last = index;
		} else if (section->role == KLD_CONSTRUCTORS) {
			*constructor = index;
			constructor = &section->next_array;
		} else if (section->role == KLD_DESTRUCTORS) {
			section->next_array = object->destructors;
			object->destructors = index;
		}
	}
}

/* A set moves as its foremost member would. */
static int
find_ranks(struct kld_object *object, const struct kld_request *request,
    unsigned *ranks)
{
	int error = request->order(object, request->order_arg, ranks);

	for (uint32_t i = 0;
	     object->sets_need_order && i < object->loaded_count; i++) {
		uint32_t index = object->sequence[i].index;
		uint32_t leader = object->sections[index].leader;

		if (ranks[index] < ranks[leader])
			ranks[leader] = ranks[index];
	}
	/* No order can name the COMMON symbols' storage. */
	ranks[object->section_count + KLD_COMMON_SECTION] = ~0U;
	return error;
}

int
kld_arrange(struct kld_object *object, const struct kld_request *request)
{
	unsigned *ranks = NULL;
	int error = 0;

	if (request->order != NULL) {
		ranks = kld_alloc(object, kld_all_sections(object),
		    sizeof(*ranks));
		error = ranks ? find_ranks(object, request, ranks) : KLD_ENOMEM;
	}
	if (error == 0 && object->sets_need_order) {
		sort_sets(object, ranks);
		mark_sets(object);
	} else if (error == 0) {
		sort_sections(object, ranks);
	}
	kld_free(object, ranks, kld_all_sections(object), sizeof(*ranks));
	return error;
}
