/* Which sections load, into which segment, and which belong together. */
#include "object.h"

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

static inline int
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

struct kld_set *
kld_set_of(struct kld_object *object, const struct kld_section *section)
{
	struct kld_node node = set_identity(section);

	return (
	    struct kld_set *)kld_table_find(&object->sets, node.key, node.name);
}

KLD_APART int
join_set(struct kld_object *object, struct kld_section *section)
{
	uint32_t index = section->leader;
	struct kld_set *set, *older;

	if (object->sets.buckets == NULL &&
	    kld_table_create(object, &object->sets, object->section_count) != 0)
		return KLD_ENOMEM;
	if ((set = kld_pool_take(object, &object->set_pool, sizeof(*set))) ==
	    NULL)
		return KLD_ENOMEM;
	*set = (struct kld_set){ set_identity(section), index, section->flags,
		index, index };
	older = (struct kld_set *)kld_table_add(&object->sets, &set->node);
	if (older != NULL) {
		older->flags |= section->flags;
		section->leader = older->leader;
	}
	if (section->role >= KLD_CONSTRUCTORS &&
	    section->align < object->word_size)
		section->align = object->word_size;
	object->sets_need_order |= older != NULL ||
	    section->role >= KLD_CONSTRUCTORS;
	return 0;
}

static inline int
admit(struct kld_object *object, struct kld_section *section, uint32_t index)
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
	kld_enlist(object, section, index);
	if (section->role != KLD_ALONE && join_set(object, section) != 0)
		return KLD_ENOMEM;
	return choose_segment(object, section, section->flags);
}

/* A set is writable if any member is. */
static int
unite_sets(struct kld_object *object)
{
	int error = 0;

	for (uint32_t i = 0; error == 0 && i < object->loaded_count; i++) {
		struct kld_section *section =
		    &object->sections[object->sequence[i].index];

		if (section->role != KLD_ALONE)
			error = choose_segment(object, section,
			    kld_set_of(object, section)->flags);
	}
	return error;
}

/* Afterwards object->sequence lists the sections to load, in file order. */
int
kld_choose_sections(struct kld_object *object)
{
	const char *const *extra = object->port->extra_sections;
	struct kld_section *section = object->sections + 1;
	uint32_t count = object->section_count;
	int error;

	object->sequence = kld_alloc_raw(object, 2 * kld_all_sections(object),
	    sizeof(*object->sequence));
	if (object->sequence == NULL)
		return KLD_ENOMEM;
	for (uint32_t i = 1; i < count; i++, section++) {
		if (((section->flags & SHF_ALLOC) ||
			is_listed(extra, section->name)) &&
		    (error = admit(object, section, i)) != 0)
			return error;
	}
	return object->sets_need_order ? unite_sets(object) : 0;
}
