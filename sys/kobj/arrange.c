/*
 * Which sections load, into which segment, and in what sequence. Afterwards
 * object->sequence lists them by segment, with each set in one piece.
 */
#include "object.h"

#define NO_PRIORITY 65536U

enum criterion { WITHIN_SET, LEADER, SEGMENT_THEN_BSS, RANK, SEGMENT };

static bool
is_listed(const char *const *list, const char *name)
{
	for (; list != NULL && *list != NULL; list++) {
		if (__builtin_strcmp(name, *list) == 0)
			return true;
	}
	return false;
}

static enum kld_role
role_of(const struct kld_section *section)
{
	if (section->name[0] != '.' && section->name[0] != '\0')
		return KLD_LINK_SET;
	if (section->type == SHT_INIT_ARRAY ||
	    section->type == SHT_PREINIT_ARRAY ||
	    kld_has_stem(section->name, ".ctors"))
		return KLD_CONSTRUCTORS;
	if (section->type == SHT_FINI_ARRAY ||
	    kld_has_stem(section->name, ".dtors"))
		return KLD_DESTRUCTORS;
	return section->flags & SHF_LINK_ORDER ? KLD_FOLLOWER : KLD_ALONE;
}

static int
choose_segment(const struct kld_object *object, struct kld_section *section,
    uint32_t flags)
{
	if ((flags & SHF_WRITE) && (flags & SHF_EXECINSTR))
		return kld_fail(object, KLD_ENOEXEC,
		    "%s is both writable and executable; "
		    "give its code and its data a section each",
		    section->name);
	if (flags & SHF_EXECINSTR)
		section->segment = KLD_TEXT;
	else
		section->segment = flags & SHF_WRITE ? KLD_DATA : KLD_RODATA;
	if ((object->flags & KLD_SPLIT_INIT) && section->role == KLD_ALONE &&
	    kld_has_stem(section->name, ".init"))
		section->segment++;
	return 0;
}

static int
admit(struct kld_object *object, struct kld_section *section)
{
	const char *fault = NULL;

	if (section->flags & SHF_TLS)
		fault = KLD_NO_TLS;
	else if (section->flags & SHF_COMPRESSED)
		fault = "is compressed; undo that with objcopy "
			"--decompress-debug-sections, or build without -gz";
	else if (section->align & (section->align - 1))
		fault = "has an alignment that is not a power of two";
	else if ((section->flags & SHF_LINK_ORDER) &&
	    section->link >= object->section_count)
		fault = "follows a section that does not exist";
	if (fault != NULL)
		return kld_fail(object, KLD_ENOEXEC, "%s %s", section->name,
		    fault);

	section->role = (unsigned char)role_of(section);
	if (section->role >= KLD_CONSTRUCTORS &&
	    section->align < object->word_size)
		section->align = object->word_size;
	section->symbol_state = KLD_DEFINED;
	object->loaded_count++;
	return choose_segment(object, section, section->flags);
}

/* Afterwards each section that is to be loaded has a segment and a role. */
int
kld_choose_sections(struct kld_object *object)
{
	const char *const *extra = object->port->extra_sections;
	struct kld_section *section = object->sections + 1;
	int error;

	for (; section != object->sections + object->section_count; section++) {
		if (((section->flags & SHF_ALLOC) ||
			is_listed(extra, section->name)) &&
		    (error = admit(object, section)) != 0)
			return error;
	}
	return 0;
}

/* Link sets go by name, followers by type, and the arrays by role. */
static struct kld_node
set_identity(const struct kld_section *section)
{
	struct kld_node node = { .name = section->name };

	if (section->role == KLD_LINK_SET) {
		node.key = kld_hash_padded(section->name);
	} else if (section->role == KLD_FOLLOWER) {
		node.name = ".follower";
		node.key = kld_mix(section->type);
	} else {
		node.name = ".array";
		node.key = section->role;
	}
	return node;
}

static struct kld_set *
set_of(struct kld_object *object, const struct kld_section *section)
{
	struct kld_node node = set_identity(section);

	return (
	    struct kld_set *)kld_table_find(&object->sets, node.key, node.name);
}

/* Returns through *shared whether the set already had a member. */
static int
join_set(struct kld_object *object, uint32_t index, bool *shared)
{
	struct kld_section *section = &object->sections[index];
	struct kld_set *set, *older;

	if ((set = kld_pool_take(object, &object->set_pool, sizeof(*set))) ==
	    NULL)
		return KLD_ENOMEM;
	*set = (struct kld_set){ set_identity(section), index, section->flags,
		index, index };
	older = (struct kld_set *)kld_table_add(&object->sets, &set->node);
	if (older != NULL) {
		older->flags |= section->flags;
		section->leader = older->leader;
		*shared = true;
	}
	return 0;
}

/* List the loaded sections in file order, and find their sets. */
static int
gather(struct kld_object *object, bool *shared)
{
	uint32_t count = 0, total = object->section_count + KLD_ADDED_SECTIONS;
	int error;

	for (uint32_t i = 0; i < total; i++) {
		struct kld_section *section = &object->sections[i];

		if (section->segment == KLD_UNLOADED)
			continue;
		object->sequence[count++].index = section->leader = i;
		if (section->role != KLD_ALONE &&
		    (error = join_set(object, i, shared)) != 0)
			return error;
	}
	/* A set is writable if any member is. */
	for (uint32_t i = 0; *shared && i < count; i++) {
		struct kld_section *section =
		    &object->sections[object->sequence[i].index];

		if (section->role != KLD_ALONE &&
		    (error = choose_segment(object, section,
			 set_of(object, section)->flags)) != 0)
			return error;
	}
	return 0;
}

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

/* Followers can be sorted only once their texts are. */
static void
sort_sets(struct kld_object *object, const unsigned *ranks)
{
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
				set = set_of(object, section);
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

int
kld_arrange(struct kld_object *object, const struct kld_request *request)
{
	size_t total = object->section_count + KLD_ADDED_SECTIONS;
	unsigned *ranks = NULL;
	bool shared = false;
	int error;

	object->sequence = kld_alloc_raw(object,
	    2 * (size_t)object->loaded_count, sizeof(*object->sequence));
	if (object->sequence == NULL)
		return KLD_ENOMEM;
	error = kld_table_create(object, &object->sets, object->loaded_count);
	if (error || (error = gather(object, &shared)) != 0)
		return error;
	if (request->order != NULL) {
		if ((ranks = kld_alloc(object, total, sizeof(*ranks))) == NULL)
			return KLD_ENOMEM;
		error = request->order(object, request->order_arg, ranks);
		/* No order can name the COMMON symbols' storage. */
		ranks[object->section_count + KLD_COMMON_SECTION] = ~0U;
	}
	if (error == 0) {
		sort_sections(object, ranks);
		if (shared)
			sort_sets(object, ranks);
		mark_sets(object);
	}
	kld_free(object, ranks, total, sizeof(*ranks));
	return error;
}
