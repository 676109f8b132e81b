/*
 * The walk over the relocation tables. Nearly every entry is of a common
 * type, against a symbol that is bound and in reach, and is finished here
 * with its howto folded into the code. All others go to kld_relocate_one().
 */
#include "apply.h"
#include "decode.h"

/* What the loop needs, apart from the decoder. */
struct walk {
	const struct kld_symbol *symbols;
	unsigned char *bytes;
	kld_word_t address;
	size_t roomy; /* any field fits at an offset below this */
	uint32_t symbol_count;
	unsigned features;
	kld_word_t module; /* its address */
};

KLD_INLINE bool
apply_directly(const struct walk *walk, const struct kld_decoder *decoder,
    const struct kld_howto *howto)
{
	const struct kld_reloc *reloc = &decoder->reloc;
	const struct kld_symbol *symbol = &walk->symbols[reloc->symbol];
	struct kld_fixup fixup = {
		.bytes = walk->bytes + reloc->offset,
		.place = walk->address + reloc->offset,
		.symbol = (kld_word_t)symbol->address,
		.features = walk->features,
		.function = symbol->flags & KLD_FUNCTION,
	};

	if (howto->size == 0)
		return true;
	fixup.addend = kld_addend(howto, fixup.bytes, reloc->addend,
	    decoder->addends);
	if (KLD_LIKELY(kld_apply(howto, &fixup) == KLD_APPLIED))
		return true;
	/* An import that is out of reach remembers its stub. */
	if (howto->use != KLD_USE_CALL || !(symbol->flags & KLD_HAS_STUB) ||
	    fixup.addend != kld_direct_addend(howto))
		return false;
	fixup.symbol = walk->module + symbol->stub;
	fixup.function = true;
	return kld_apply(howto, &fixup) == KLD_APPLIED;
}

KLD_INLINE bool
apply_if_common(const struct walk *walk, const struct kld_decoder *decoder)
{
	const struct kld_reloc *reloc = &decoder->reloc;

	if (!KLD_LIKELY(reloc->symbol < walk->symbol_count) ||
	    !KLD_LIKELY(reloc->offset < walk->roomy) ||
	    !KLD_LIKELY(walk->symbols[reloc->symbol].state <= KLD_IMPORTED))
		return false;
	switch (reloc->type) {
#define RARE(...)
#define MAIN(number, name, ...)                                     \
	case number: {                                              \
		static const struct kld_howto howto = KLD_HOWTO("", \
		    __VA_ARGS__);                                   \
		return apply_directly(walk, decoder, &howto);       \
	}
#include <types.h>
#undef MAIN
#undef RARE
	default:
		return false;
	}
}

/*
 * Apply entries until one needs more, and say whether one does. This calls
 * nothing, and works on copies, which no write to the module can seem to touch.
 */
KLD_INLINE bool
run(const struct walk *given, struct kld_decoder *state, uint32_t type,
    enum kld_addend_source addends)
{
	const struct walk walk = *given;
	struct kld_decoder decoder = *state;
	bool stuck = false;

	decoder.addends = addends;
	decoder.malformed = false;
	while (!stuck && kld_decode(&decoder, type))
		stuck = !KLD_LIKELY(apply_if_common(&walk, &decoder));
	state->next = decoder.next;
	if (type == SHT_CREL) {
		state->reloc = decoder.reloc;
		state->entries_left = decoder.entries_left;
		state->malformed |= decoder.malformed;
	} else if (stuck) {
		/* To decode it again frees the registers that would keep it. */
		kld_decode_record(state, type,
		    state->next - kld_record_size(type));
	}
	return stuck;
}

KLD_APART bool
run_rel(const struct walk *walk, struct kld_decoder *decoder)
{
	return run(walk, decoder, SHT_REL, KLD_IN_FIELD);
}

KLD_APART bool
run_rela(const struct walk *walk, struct kld_decoder *decoder)
{
	return run(walk, decoder, SHT_RELA, KLD_IN_RELA);
}

KLD_APART bool
run_crel(const struct walk *walk, struct kld_decoder *decoder)
{
	return run(walk, decoder, SHT_CREL, KLD_IN_FIELD);
}

KLD_APART bool
run_crela(const struct walk *walk, struct kld_decoder *decoder)
{
	return run(walk, decoder, SHT_CREL, KLD_IN_CREL);
}

/* Where size comes first, every entry is one that needs more. */
static bool
run_any(const struct walk *walk, struct kld_decoder *decoder, uint32_t type)
{
	if (!KLD_FOLDS)
		return kld_decode(decoder, type);
	if (type != SHT_CREL)
		return (type == SHT_RELA ? run_rela : run_rel)(walk, decoder);
	return (decoder->addends == KLD_IN_CREL ? run_crela : run_crel)(walk,
	    decoder);
}

static int
walk_table(struct kld_object *object, const struct kld_section *table)
{
	const struct kld_section *target = &object->sections[table->info];
	struct walk walk = {
		.symbols = object->symbols,
		.bytes = kld_bytes_at(object, target->address),
		.address = (kld_word_t)target->address,
		.roomy = target->size < KLD_WORD ? 0 :
						   target->size - KLD_WORD + 1,
		.symbol_count = object->symbol_count,
		.features = object->port->features,
		.module = (kld_word_t)object->memory.address,
	};
	struct kld_decoder decoder = { 0 };
	uint32_t type = table->type;
	int error = 0;

	for (size_t done = 0; done < table->size;) {
		size_t size = table->size - done;
		const unsigned char *bytes = kld_view(object,
		    table->file_offset + done, &size, &error);
		bool last = done + size == table->size;

		if (bytes == NULL)
			return error;
		kld_feed(&decoder, type, bytes, size, last);
		while (run_any(&walk, &decoder, type)) {
			error = kld_relocate_one(object, table->info,
			    &decoder.reloc, decoder.addends);
			if (error)
				return error;
		}
		if (last ? !kld_table_is_whole(&decoder) : decoder.malformed)
			return kld_fail(object, KLD_ENOEXEC,
			    "%s is cut short or malformed", table->name);
		done += (size_t)(decoder.next - bytes);
	}
	return 0;
}

/* A table of a type that we do not know shows by how it is linked. */
KLD_INLINE bool
holds_relocations(const struct kld_object *object,
    const struct kld_section *section)
{
	if (section->type == SHT_PROGBITS && section->link == 0)
		return false;
	return ELF_IS_RELOC_TABLE(section->type) || section->type == SHT_RELR ||
	    (section->link == object->symbol_table && section->link != 0 &&
		section->info != 0 && section->type != SHT_GROUP);
}

static int
relocate_section(struct kld_object *object, const struct kld_section *table)
{
	const struct kld_section *target;

	if (table->info == 0 || table->info >= object->section_count)
		return kld_fail(object, KLD_ENOEXEC,
		    "%s relocates a section that does not exist", table->name);
	target = &object->sections[table->info];
	if (target->segment == KLD_UNLOADED)
		return 0;
	if (table->link != object->symbol_table)
		return kld_fail(object, KLD_ENOEXEC,
		    "%s does not use the symbol table", table->name);
	if (target->type == SHT_NOBITS)
		return kld_fail(object, KLD_ENOEXEC,
		    "%s relocates %s, which has no contents", table->name,
		    target->name);
	if (!ELF_IS_RELOC_TABLE(table->type))
		return kld_fail(object, KLD_ENOEXEC,
		    "%s is a relocation section of unknown type 0x%lx; "
		    "build with REL, RELA or CREL",
		    table->name, (unsigned long)table->type);
	return walk_table(object, table);
}

/* Afterwards each relocation is applied, waits, or has overflowed an area. */
KLD_PER_TARGET int
kld_relocate(struct kld_object *object)
{
	const struct kld_section *section = object->sections;
	const struct kld_section *end = section + object->section_count;
	int error;

	object->waiting = NULL;
	object->last_waiting = &object->waiting;
	while (++section != end) {
		if (holds_relocations(object, section) &&
		    (error = relocate_section(object, section)) != 0)
			return error;
	}
	return 0;
}
