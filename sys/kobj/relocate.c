/*
 * The walk over the relocation tables. Nearly every entry is of a common
 * type, against a symbol that is bound and in reach, and is finished here
 * with its howto folded into the code. All others go to kld_relocate_one().
 */
#include "apply.h"
#include "decode.h"

/* What the loop needs, where writes to the module cannot seem to touch it. */
struct walk {
	const struct kld_symbol *symbols;
	unsigned char *bytes;
	kld_word_t address;
	size_t roomy; /* any field fits at an offset below this */
	uint32_t symbol_count;
	unsigned features;
};

KLD_INLINE bool
apply_directly(const struct kld_object *object, const struct walk *walk,
    const struct kld_decoder *decoder, const struct kld_howto *howto)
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
	if (howto->use != KLD_USE_CALL || symbol->state != KLD_IMPORTED ||
	    symbol->stub == 0 || fixup.addend != kld_direct_addend(howto))
		return false;
	fixup.symbol = (kld_word_t)object->memory.address + symbol->stub;
	fixup.function = true;
	return kld_apply(howto, &fixup) == KLD_APPLIED;
}

KLD_INLINE bool
apply_if_common(const struct kld_object *object, const struct walk *walk,
    const struct kld_decoder *decoder)
{
	const struct kld_reloc *reloc = &decoder->reloc;

	if (!KLD_LIKELY(reloc->symbol < walk->symbol_count) ||
	    !KLD_LIKELY(reloc->offset < walk->roomy) ||
	    !KLD_LIKELY(walk->symbols[reloc->symbol].state <= KLD_IMPORTED))
		return false;
	switch (reloc->type) {
#define RARE(...)
#define MAIN(number, name, ...)                                       \
	case number: {                                                \
		static const struct kld_howto howto = KLD_HOWTO("",   \
		    __VA_ARGS__);                                     \
		return apply_directly(object, walk, decoder, &howto); \
	}
#include <types.h>
#undef MAIN
#undef RARE
	default:
		return false;
	}
}

KLD_INLINE int
walk_table(struct kld_object *object, const struct kld_section *table,
    uint32_t type)
{
	const struct kld_section *target = &object->sections[table->info];
	const struct walk walk = {
		object->symbols,
		kld_bytes_at(object, target->address),
		(kld_word_t)target->address,
		target->size < KLD_WORD ? 0 : target->size - KLD_WORD + 1,
		object->symbol_count,
		object->port->features,
	};
	struct kld_decoder decoder = { 0 };

	for (size_t done = 0; done < table->size; done += decoder.position) {
		size_t size = table->size - done, end;
		bool last;
		int error;

		decoder.bytes = kld_view(object, table->file_offset + done,
		    &size, &error);
		if (decoder.bytes == NULL)
			return error;
		decoder.size = size;
		decoder.position = 0;
		if (done == 0 || type != SHT_CREL)
			kld_begin_table(&decoder, type);
		last = done + size == table->size;
		end = kld_decodable(&decoder, type, last);
		while (decoder.position < end && kld_decode(&decoder, type)) {
			struct kld_reloc reloc;

			if (KLD_LIKELY(
				apply_if_common(object, &walk, &decoder)))
				continue;
			reloc = decoder.reloc;
			error = kld_relocate_one(object, table->info, &reloc,
			    decoder.addends);
			if (error)
				return error;
		}
		if (decoder.position > size ||
		    (last && !kld_table_is_whole(&decoder)))
			return kld_fail(object, KLD_ENOEXEC,
			    "%s is cut short or malformed", table->name);
	}
	return 0;
}

/* Apart, so that each loop has the registers to itself. */
static __attribute__((noinline)) int
walk_rel(struct kld_object *object, const struct kld_section *table)
{
	return walk_table(object, table, SHT_REL);
}

static __attribute__((noinline)) int
walk_rela(struct kld_object *object, const struct kld_section *table)
{
	return walk_table(object, table, SHT_RELA);
}

static __attribute__((noinline)) int
walk_crel(struct kld_object *object, const struct kld_section *table)
{
	return walk_table(object, table, SHT_CREL);
}

/* A table of a type that we do not know shows by how it is linked. */
static bool
holds_relocations(const struct kld_object *object,
    const struct kld_section *section)
{
	switch (section->type) {
	case SHT_REL:
	case SHT_RELA:
	case SHT_CREL:
	case SHT_RELR:
		return true;
	case SHT_GROUP:
		return false;
	default:
		return section->link == object->symbol_table &&
		    section->link != 0 && section->info != 0;
	}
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
	switch (table->type) {
	case SHT_REL:
		return walk_rel(object, table);
	case SHT_RELA:
		return walk_rela(object, table);
	case SHT_CREL:
		return walk_crel(object, table);
	default:
		return kld_fail(object, KLD_ENOEXEC,
		    "%s is a relocation section of unknown type 0x%lx; "
		    "build with REL, RELA or CREL",
		    table->name, (unsigned long)table->type);
	}
}

/* Afterwards each relocation is applied, waits, or has overflowed an area. */
KLD_PER_TARGET int
kld_relocate(struct kld_object *object)
{
	object->waiting = NULL;
	object->last_waiting = &object->waiting;
	for (uint32_t i = 1; i < object->section_count; i++) {
		const struct kld_section *section = &object->sections[i];
		int error;

		if (holds_relocations(object, section) &&
		    (error = relocate_section(object, section)) != 0)
			return error;
	}
	return 0;
}
