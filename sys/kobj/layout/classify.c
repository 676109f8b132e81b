/*
 * Which sections load, and into which segment. Flags decide most of that, but
 * ld also goes by names: it joins .data.x to .data, which makes it writable
 * whatever its own flags were.
 */
#include "../support/text.h"
#include "plan.h"

/* What a section is, once its name has had its say. */
struct kind {
	uint32_t flags;
	enum kld_role role;
};

/* What a name that is a stem, or a stem, a dot and more, makes of a section. */
struct rule {
	char stem[KLD_CONFIG_RARE ? 18 : 14];
	unsigned char length, role;
	uint32_t set, clear;
};

/* The first rule that fits applies. */
static const struct rule rules[] = {
	{ KLD_TEXT_OF(".text"), KLD_ALONE, SHF_EXECINSTR, 0 },
	{ KLD_TEXT_OF(".data.rel.ro"), KLD_ALONE, 0, SHF_WRITE },
	{ KLD_TEXT_OF(".data"), KLD_ALONE, SHF_WRITE, 0 },
	{ KLD_TEXT_OF(".bss"), KLD_ALONE, SHF_WRITE, 0 },
	{ KLD_TEXT_OF(".init"), KLD_ALONE, SHF_KOBJ_INIT, 0 },
	{ KLD_TEXT_OF(".init_array"), KLD_CONSTRUCTORS, 0, 0 },
	{ KLD_TEXT_OF(".fini_array"), KLD_DESTRUCTORS, 0, 0 },
	{ KLD_TEXT_OF(".preinit_array"), KLD_CONSTRUCTORS, 0, 0 },
	{ KLD_TEXT_OF(".ctors"), KLD_CONSTRUCTORS, SHF_KOBJ_REVERSED, 0 },
	{ KLD_TEXT_OF(".dtors"), KLD_DESTRUCTORS, SHF_KOBJ_REVERSED, 0 },
	{ KLD_TEXT_OF(".sdata"), KLD_ALONE, SHF_WRITE, 0 },
	{ KLD_TEXT_OF(".sbss"), KLD_ALONE, SHF_WRITE, 0 },
#if KLD_CONFIG_RARE
	{ KLD_TEXT_OF(".data1"), KLD_ALONE, SHF_WRITE, 0 },
	{ KLD_TEXT_OF(".ldata"), KLD_ALONE, SHF_WRITE, 0 },
	{ KLD_TEXT_OF(".lbss"), KLD_ALONE, SHF_WRITE, 0 },
	{ KLD_TEXT_OF(".gnu.linkonce.t"), KLD_ALONE, SHF_EXECINSTR, 0 },
	{ KLD_TEXT_OF(".gnu.linkonce.d"), KLD_ALONE, SHF_WRITE, 0 },
	{ KLD_TEXT_OF(".gnu.linkonce.b"), KLD_ALONE, SHF_WRITE, 0 },
#endif
};

KLD_INLINE bool
fits(const struct rule *rule, const char *name)
{
	return kld_begins(name, rule->stem, rule->length) &&
	    (name[rule->length] == '\0' || name[rule->length] == '.');
}

/* Code stays as its flags say: it is never made writable, or an array. */
KLD_INLINE struct kind
apply_rules(struct kind kind, const char *name)
{
	KLD_UNROLL_WHOLLY
	for (size_t i = 0; i < KLD_COUNT_OF(rules); i++) {
		const struct rule *rule = &rules[i];

		if (((kind.flags & SHF_EXECINSTR) &&
			rule->set != SHF_KOBJ_INIT) ||
		    !fits(rule, name))
			continue;
		kind.flags = (kind.flags & ~rule->clear) | rule->set;
		if (rule->role != KLD_ALONE)
			kind.role = rule->role;
		break;
	}
	return kind;
}

/* A prelinked module says all with its flags and types. */
KLD_INLINE struct kind
kind_of(const struct kld_input *input, const struct kld_section *section)
{
	const char *name = input->section_names + section->name;
	struct kind kind = { section->flags, KLD_ALONE };

	if (!KLD_LIKELY(section->type <= SHT_NOBITS) &&
	    ELF_IS_ARRAY(section->type))
		kind.role = section->type == SHT_FINI_ARRAY ? KLD_DESTRUCTORS :
							      KLD_CONSTRUCTORS;
	if (kld_is_prelinked(input))
		return kind;
	kind.flags &= ~(SHF_KOBJ_INIT | SHF_KOBJ_REVERSED);
	if (KLD_LIKELY(name[0] == '.'))
		kind = apply_rules(kind, name);
	else if (name[0] != '\0' && kind.role == KLD_ALONE)
		kind.role = KLD_LINK_SET;
	if (kind.role == KLD_ALONE && (kind.flags & SHF_LINK_ORDER))
		kind.role = KLD_LINK_ORDER;
	if (kind.role != KLD_ALONE)
		kind.flags &= ~SHF_KOBJ_INIT;
	return kind;
}

static bool
refuse_section(const struct kld_input *input, const struct kld_chunk *chunk,
    const char *fault)
{
	const char *name = input->section_names + chunk->name;

	return KLD_FAIL(input->context, KLD_CAUSE_SECTION, name, "%s %s", name,
	    fault);
}

KLD_INLINE bool
choose_segment(const struct kld_input *input, struct kld_chunk *chunk,
    uint32_t flags)
{
	unsigned segment = flags & SHF_WRITE ? KLD_DATA : KLD_RODATA;

	if (flags & SHF_EXECINSTR) {
		if (flags & SHF_WRITE)
			return refuse_section(input, chunk,
			    KLD_REASON(
				"is both writable and executable; give its "
				"code and its data a section each"));
		segment = KLD_TEXT;
	}
	chunk->symbol_flags = 0;
	if ((flags & SHF_KOBJ_INIT) &&
	    (input->context->flags & KLD_SPLIT_INIT)) {
		segment = kld_init_twin(segment);
		chunk->symbol_flags = KLD_IN_INIT;
	}
	chunk->segment = (unsigned char)segment;
	return true;
}

/* The first test only saves time, so a new fault must fail it too. */
KLD_INLINE const char *
fault_of(const struct kld_input *input, const struct kld_section *section)
{
	if (KLD_FOLDS_ALL &&
	    KLD_LIKELY(!(section->flags &
			   (SHF_TLS | SHF_COMPRESSED | SHF_LINK_ORDER)) &&
		!(section->align & (section->align - 1))))
		return NULL;
	if (section->flags & SHF_TLS)
		return KLD_REASON(KLD_NO_TLS);
	if (section->flags & SHF_COMPRESSED)
		return KLD_REASON("is compressed; undo that with objcopy "
				  "--decompress-debug-sections, or build "
				  "without -gz");
	if (section->align & (section->align - 1))
		return KLD_REASON(
		    "has an alignment that is not a power of two");
	if (KLD_CONFIG_PLAIN && (section->flags & SHF_LINK_ORDER) &&
	    section->link >= input->section_count)
		return KLD_REASON("follows a section that does not exist");
	return NULL;
}

KLD_INLINE bool
admit(struct kld_plan *plan, struct kld_slab *sets,
    const struct kld_section *section, struct kld_chunk *chunk)
{
	const struct kld_input *input = plan->input;
	const char *fault = fault_of(input, section);
	struct kind kind;

	if (fault != NULL)
		return refuse_section(input, chunk, fault);
	kind = kind_of(input, section);
	if (!KLD_LIKELY(kind.role == KLD_ALONE)) {
		chunk->role = (unsigned char)kind.role;
		if (kind.flags & SHF_KOBJ_REVERSED)
			chunk->traits |= KLD_REVERSED;
		plan->array_count += kld_is_array(chunk);
		if (!kld_is_prelinked(input) &&
		    !kld_join_set(plan, sets, (uint32_t)(chunk - plan->chunks),
			kind.flags))
			return false;
	}
	return choose_segment(input, chunk, kind.flags);
}

/*
 * ld -r leaves a linker script's empty section without SHF_ALLOC, though the
 * script may have given it symbols for its bounds.
 */
KLD_INLINE bool
may_be_bounded(const struct kld_input *input, const struct kld_section *section)
{
	return KLD_CONFIG_RARE && !KLD_LIKELY(section->size != 0) &&
	    section->type != SHT_NULL &&
	    !kld_begins(input->section_names + section->name,
		KLD_TEXT_OF(".note."));
}

KLD_NOINLINE bool
admit_empty_sections(struct kld_plan *plan, struct kld_slab *sets)
{
	const struct kld_input *input = plan->input;

	for (uint32_t i = 1; i < input->symbols.count; i++) {
		const struct kld_symbol *symbol = &input->symbols.all[i];
		const struct kld_section *section =
		    &input->sections[symbol->section];
		struct kld_chunk *chunk = &plan->chunks[symbol->section];

		if (ELF_ST_TYPE(symbol->info) == STT_SECTION ||
		    section->type == SHT_NULL || section->size != 0 ||
		    kld_is_loaded(chunk))
			continue;
		if (!admit(plan, sets, section, chunk))
			return false;
		plan->loaded_count++;
	}
	return true;
}

/* A set is writable if any member is. */
static bool
unite_sets(struct kld_plan *plan)
{
	for (uint32_t i = 1; i < plan->input->section_count; i++) {
		if (plan->chunks[i].role != KLD_ALONE &&
		    !choose_segment(plan->input, &plan->chunks[i],
			kld_set_of(plan, i)->flags))
			return false;
	}
	return true;
}

/* A build that loads only prelinked modules has no sequence, and needs this. */
static bool
parts_come_first(const struct kld_plan *plan)
{
	for (uint32_t i = 1; i <= plan->loaded_count; i++) {
		if (!kld_is_loaded(&plan->chunks[i]))
			return KLD_MALFORMED(plan->input->context,
			    "its prelinked sections are out of order");
	}
	return true;
}

KLD_STAGE KLD_APART bool
kld_classify(struct kld_plan *plan)
{
	const struct kld_input *input = plan->input;
	const char *const *extras = input->context->port->extra_sections;
	const uint32_t count = kld_all_sections(input);
	const struct kld_section *section = input->sections;
	struct kld_slab sets = { .arena = &input->reader->scratch };
	struct kld_chunk *chunk;
	uint32_t loaded = 0;
	bool has_empty = false;

	plan->chunks = chunk = kld_alloc(input->context, input->kept, count,
	    sizeof(*chunk));
	if (chunk == NULL)
		return false;
	for (uint32_t i = 0; i < count; i++, section++, chunk++) {
		*chunk = (struct kld_chunk){ 0, section->name, section->size, i,
			KLD_NOT_LOADED, KLD_NO_SEGMENT, KLD_ALONE, 0 };
		if (!(section->flags & SHF_ALLOC)) {
			if (!kld_is_extra(input, extras, section)) {
				has_empty |= may_be_bounded(input, section);
				continue;
			}
			chunk->traits = KLD_EXTRA;
		}
		if (!admit(plan, &sets, section, chunk))
			return false;
		loaded++;
	}
	plan->loaded_count = loaded;
	/* Absolute symbols lie in section 0, whose address stays 0. */
	plan->chunks[0].symbol_flags = 0;
	plan->chunks[input->section_count + KLD_GOT_SECTION].symbol_flags = 0;
	if (kld_is_prelinked(input))
		return KLD_CONFIG_PLAIN || parts_come_first(plan);
	return (!has_empty || admit_empty_sections(plan, &sets)) &&
	    (!plan->sets_need_uniting || unite_sets(plan));
}
