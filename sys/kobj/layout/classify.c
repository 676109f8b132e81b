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

/* What a name that begins with a stem makes of a section. */
struct rule {
	char stem[KLD_CONFIG_RARE ? 19 : 15];
	unsigned char role;
	uint32_t set, clear;
};

/* The first rule that fits applies. may_have_rule() must let each through. */
static const struct rule rules[] = {
	{ ".data.rel.ro", KLD_ALONE, 0, SHF_WRITE },
	{ ".init", KLD_ALONE, SHF_KOBJ_INIT, 0 },
	{ ".init_array", KLD_CONSTRUCTORS, 0, 0 },
	{ ".fini_array", KLD_DESTRUCTORS, 0, 0 },
	{ ".preinit_array", KLD_CONSTRUCTORS, 0, 0 },
	{ ".ctors", KLD_CONSTRUCTORS, SHF_KOBJ_REVERSED, 0 },
	{ ".dtors", KLD_DESTRUCTORS, SHF_KOBJ_REVERSED, 0 },
	{ ".text", KLD_ALONE, SHF_EXECINSTR, 0 },
	{ ".data", KLD_ALONE, SHF_WRITE, 0 },
	{ ".bss", KLD_ALONE, SHF_WRITE, 0 },
	{ ".sdata", KLD_ALONE, SHF_WRITE, 0 },
	{ ".sbss", KLD_ALONE, SHF_WRITE, 0 },
#if KLD_CONFIG_RARE
	{ ".data1", KLD_ALONE, SHF_WRITE, 0 },
	{ ".ldata", KLD_ALONE, SHF_WRITE, 0 },
	{ ".lbss", KLD_ALONE, SHF_WRITE, 0 },
	{ ".gnu.linkonce.t", KLD_ALONE, SHF_EXECINSTR, 0 },
	{ ".gnu.linkonce.d", KLD_ALONE, SHF_WRITE, 0 },
	{ ".gnu.linkonce.b", KLD_ALONE, SHF_WRITE, 0 },
#endif
};

/* This rules out, by a few letters, most names that no rule would change. */
KLD_INLINE bool
may_have_rule(const struct kld_context *context, const char *name,
    uint32_t flags)
{
	uint32_t start = KLD_LITTLE(name);

	if (flags & SHF_EXECINSTR)
		return start == KLD_LITTLE(".ini") &&
		    (context->flags & KLD_SPLIT_INIT);
	if (start == KLD_LITTLE(".dat"))
		return !(flags & SHF_WRITE) ||
		    KLD_LITTLE(name + 4) == KLD_LITTLE("a.re");
	if (start == KLD_LITTLE(".bss"))
		return !(flags & SHF_WRITE);
	return start != KLD_LITTLE(".rod") && start != KLD_LITTLE(".not");
}

/* Code stays as its flags say: it is never made writable, or an array. */
KLD_NOINLINE struct kind
apply_rules(struct kind kind, const char *name)
{
	for (size_t i = 0; i < KLD_COUNT_OF(rules); i++) {
		const struct rule *rule = &rules[i];

		if (name[0] != '.' || name[1] != rule->stem[1] ||
		    !kld_has_stem(name, rule->stem))
			continue;
		if ((kind.flags & SHF_EXECINSTR) && rule->set != SHF_KOBJ_INIT)
			break;
		kind.flags = (kind.flags & ~rule->clear) | rule->set;
		if (rule->role != KLD_ALONE)
			kind.role = rule->role;
		break;
	}
	return kind;
}

/* A prelinked module says all with its flags and types. */
KLD_INLINE struct kind
kind_of(const struct kld_input *input, uint32_t index)
{
	const struct kld_section *section = &input->sections[index];
	const char *name = kld_section_name(input, index);
	struct kind kind = { section->flags, KLD_ALONE };

	if (section->type == SHT_INIT_ARRAY ||
	    section->type == SHT_PREINIT_ARRAY)
		kind.role = KLD_CONSTRUCTORS;
	else if (section->type == SHT_FINI_ARRAY)
		kind.role = KLD_DESTRUCTORS;
	if (kld_is_prelinked(input))
		return kind;
	kind.flags &= ~(SHF_KOBJ_INIT | SHF_KOBJ_REVERSED);
	if (name[0] != '.' && name[0] != '\0' && kind.role == KLD_ALONE)
		kind.role = KLD_LINK_SET;
	else if (!KLD_CONFIG_FAST ||
	    may_have_rule(input->context, name, kind.flags))
		kind = apply_rules(kind, name);
	if (kind.role == KLD_ALONE && (kind.flags & SHF_LINK_ORDER))
		kind.role = KLD_LINK_ORDER;
	if (kind.role != KLD_ALONE)
		kind.flags &= ~SHF_KOBJ_INIT;
	return kind;
}

static bool
refuse_section(const struct kld_input *input, uint32_t index, const char *fault)
{
	const char *name = kld_section_name(input, index);

	return KLD_FAIL(input->context, KLD_CAUSE_SECTION, name, "%s %s", name,
	    fault);
}

KLD_INLINE bool
choose_segment(struct kld_plan *plan, uint32_t index, uint32_t flags)
{
	struct kld_chunk *chunk = &plan->chunks[index];
	unsigned segment = KLD_RODATA;

	if ((flags & SHF_WRITE) && (flags & SHF_EXECINSTR))
		return refuse_section(plan->input, index,
		    KLD_REASON("is both writable and executable; give its code "
			       "and its data a section each"));
	if (flags & SHF_EXECINSTR)
		segment = KLD_TEXT;
	else if (flags & SHF_WRITE)
		segment = KLD_DATA;
	chunk->symbol_flags = 0;
	if ((flags & SHF_KOBJ_INIT) &&
	    (plan->input->context->flags & KLD_SPLIT_INIT)) {
		segment = kld_init_twin(segment);
		chunk->symbol_flags = KLD_IN_INIT;
	}
	chunk->segment = (unsigned char)segment;
	return true;
}

KLD_INLINE const char *
fault_of(const struct kld_input *input, const struct kld_section *section)
{
	if (KLD_CONFIG_FAST &&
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
admit(struct kld_plan *plan, struct kld_slab *sets, uint32_t index)
{
	const struct kld_input *input = plan->input;
	const char *fault = fault_of(input, &input->sections[index]);
	struct kld_chunk *chunk = &plan->chunks[index];
	struct kind kind = kind_of(input, index);

	if (fault != NULL)
		return refuse_section(input, index, fault);
	chunk->role = (unsigned char)kind.role;
	chunk->reversed = kind.flags & SHF_KOBJ_REVERSED;
	chunk->is_allocated = kind.flags & SHF_ALLOC;
	plan->loaded_count++;
	if (kind.role != KLD_ALONE) {
		plan->array_count += kld_is_array(chunk);
		if (!kld_is_prelinked(input) &&
		    !kld_join_set(plan, sets, index, kind.flags))
			return false;
	}
	return choose_segment(plan, index, kind.flags);
}

static bool
is_listed(const char *const *list, const char *name)
{
	for (; *list != NULL; list++) {
		if (__builtin_strcmp(name, *list) == 0)
			return true;
	}
	return false;
}

/*
 * ld -r leaves a linker script's empty section without SHF_ALLOC, though the
 * script may have given it symbols for its bounds.
 */
KLD_NOINLINE bool
admit_empty_sections(struct kld_plan *plan, struct kld_slab *sets)
{
	const struct kld_input *input = plan->input;

	for (uint32_t i = 1; i < input->symbols.count; i++) {
		const struct kld_symbol *symbol = &input->symbols.all[i];
		const struct kld_section *section =
		    &input->sections[symbol->section];

		if (ELF_ST_TYPE(symbol->info) != STT_SECTION &&
		    section->type != SHT_NULL && section->size == 0 &&
		    !kld_is_loaded(&plan->chunks[symbol->section]) &&
		    !admit(plan, sets, symbol->section))
			return false;
	}
	return true;
}

/* A set is writable if any member is. */
static bool
unite_sets(struct kld_plan *plan)
{
	for (uint32_t i = 1; i < plan->input->section_count; i++) {
		if (plan->chunks[i].role != KLD_ALONE &&
		    !choose_segment(plan, i, kld_set_of(plan, i)->flags))
			return false;
	}
	return true;
}

/* A prelinked module needs no sequence, unless the port loads more of it. */
static bool
parts_come_first(struct kld_plan *plan)
{
	for (uint32_t i = 1; i <= plan->loaded_count; i++) {
		if (!kld_is_loaded(&plan->chunks[i]))
			return KLD_CONFIG_ORDER && KLD_CONFIG_PLAIN ?
			    kld_arrange(plan, NULL) :
			    KLD_MALFORMED(plan->input->context,
				"its prelinked sections are out of order");
	}
	return true;
}

KLD_STAGE bool
kld_classify(struct kld_plan *plan)
{
	const struct kld_input *input = plan->input;
	const char *const *extra = input->context->port->extra_sections;
	const uint32_t count = kld_all_sections(input);
	const struct kld_section *section = input->sections;
	struct kld_slab sets = { .arena = &input->reader->scratch };
	struct kld_chunk *chunk;
	bool has_empty = false;

	plan->chunks = chunk = kld_alloc(input->context, input->kept, count,
	    sizeof(*chunk));
	if (chunk == NULL)
		return false;
	for (uint32_t i = 0; i < count; i++, section++, chunk++) {
		*chunk = (struct kld_chunk){ .name = section->name,
			.size = section->size,
			.leader = i,
			.segment = KLD_NO_SEGMENT,
			.symbol_flags = KLD_NOT_LOADED };
		if ((section->flags & SHF_ALLOC) ||
		    (KLD_CONFIG_ORDER && extra != NULL &&
			section->type != SHT_NULL &&
			is_listed(extra, kld_section_name(input, i)))) {
			if (!admit(plan, &sets, i))
				return false;
		} else if (KLD_CONFIG_RARE && section->size == 0 &&
		    section->type != SHT_NULL) {
			has_empty |= !kld_has_stem(kld_section_name(input, i),
			    ".note");
		}
	}
	/* Absolute symbols lie in section 0, whose address stays 0. */
	plan->chunks[0].symbol_flags = 0;
	plan->chunks[input->section_count + KLD_GOT_SECTION].symbol_flags = 0;
	if (kld_is_prelinked(input))
		return parts_come_first(plan);
	return (!has_empty || admit_empty_sections(plan, &sets)) &&
	    (!plan->sets_need_sorting || unite_sets(plan));
}
