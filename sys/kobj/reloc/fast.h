/*
 * The walker's inner loop. Nearly every entry is of a MAIN type, against a
 * symbol that is bound, and is finished here with its howto folded into the
 * code. This does nothing that kld_relocate_one() would not do, and leaves all
 * other entries to it.
 */
#ifndef KOBJ_RELOC_FAST_H
#define KOBJ_RELOC_FAST_H

#include "linker.h"

/*
 * The loop works on this copy, which no write to the module can seem to touch.
 */
struct kld_walk {
	unsigned char *bytes;
	const kld_addr_t *addresses;
	const uint16_t *flags;
	kld_word_t address;
	size_t size;
	size_t roomy; /* any MAIN field fits at an offset below this */
	uint32_t symbol_count;
	unsigned unusual; /* a symbol with one of these flags needs more care */
	unsigned features;
	const struct kld_linker *linker;
};

/* The widest field of a MAIN type is as large as this. */
union kld_main_fields {
#define REFUSED(...)
#define RARE(...)
#define MAIN(number, name, operand, origin, field, ...) \
	char row_##number[KLD_FIELD_SIZE((int)(field)) + !(field)];
#include <types.h>
#undef MAIN
	char least;
};

/* A call that does not reach may go where the last one to its symbol went. */
KLD_INLINE bool
kld_apply_by_memo(const struct kld_linker *linker, uint32_t symbol,
    const struct kld_howto *howto, struct kld_fixup *fixup)
{
	uint32_t first = linker->bindings->symbols.first_global;
	kld_word_t stub;

	if (howto->use != KLD_USE_CALL || linker->memos == NULL ||
	    symbol < first ||
	    linker->memos[symbol - first].type != howto->type ||
	    fixup->addend != kld_direct_addend(howto))
		return false;
	stub = (kld_word_t)linker->image.pools[KLD_STUB_POOL].address +
	    linker->memos[symbol - first].stub;
	if (!kld_stub_is_in_reach(howto, fixup, stub))
		return false;
	kld_aim(howto, fixup, stub);
	return kld_apply(howto, fixup) == KLD_APPLIED;
}

KLD_INLINE bool
kld_apply_row(const struct kld_walk *walk, const struct kld_reloc *reloc,
    enum kld_addend_source addends, kld_word_t less,
    const struct kld_howto *howto)
{
	struct kld_fixup fixup;

	if (howto->size == 0)
		return true;
	if (!kld_takes_address(howto) || kld_uses_got(howto) ||
	    (!KLD_LIKELY(reloc->offset < walk->roomy) &&
		(reloc->offset >= walk->size ||
		    howto->size > walk->size - reloc->offset)))
		return false;
	if (kld_must_use_stub(howto, walk->flags[reloc->symbol]))
		return false;
	fixup = (struct kld_fixup){
		.bytes = walk->bytes + reloc->offset,
		.place = walk->address + reloc->offset,
		.symbol = (kld_word_t)walk->addresses[reloc->symbol],
		.offset = reloc->offset,
		.type = howto->type,
		.features = walk->features,
		.function = walk->flags[reloc->symbol] & KLD_FUNCTION,
	};
	fixup.addend = kld_addend(howto, fixup.bytes, reloc->addend, addends) -
	    less;
	return KLD_LIKELY(kld_apply(howto, &fixup) == KLD_APPLIED) ||
	    (KLD_FOLDS_ALL &&
		kld_apply_by_memo(walk->linker, reloc->symbol, howto, &fixup));
}

KLD_INLINE bool
kld_apply_if_common(const struct kld_walk *walk, const struct kld_reloc *reloc,
    enum kld_addend_source addends)
{
	kld_word_t less = 0;

	if (!KLD_LIKELY(reloc->symbol < walk->symbol_count) ||
	    !KLD_LIKELY((walk->flags[reloc->symbol] & walk->unusual) == 0))
		return false;
	if (CPU_COMBINES && reloc->subtrahend != 0) {
		if (reloc->subtrahend >= walk->symbol_count ||
		    (walk->flags[reloc->subtrahend] & walk->unusual) != 0)
			return false;
		less = (kld_word_t)walk->addresses[reloc->subtrahend];
	}
	switch (reloc->type) {
#define MAIN(number, name, ...)                                           \
	case number: {                                                    \
		static const struct kld_howto howto = KLD_HOWTO(number,   \
		    __VA_ARGS__);                                         \
		return kld_apply_row(walk, reloc, addends, less, &howto); \
	}
#include <types.h>
#undef MAIN
#undef RARE
#undef REFUSED
	default:
		return false;
	}
}

/* Apply entries until one needs more, and say whether one does. */
KLD_INLINE bool
kld_run(const struct kld_walk *given, struct kld_table_reader *table,
    uint32_t encoding, enum kld_addend_source addends)
{
	const struct kld_walk walk = *given;
	struct kld_decoder *state = &table->decoder, decoder = *state;
	bool stuck = false;

	decoder.addends = addends;
	decoder.malformed = false;
	decoder.reloc.subtrahend = 0;
	while (!stuck && kld_decode(&decoder, &table->columns, encoding))
		stuck = !KLD_LIKELY(
		    kld_apply_if_common(&walk, &decoder.reloc, addends));
	state->next = decoder.next;
	if (encoding == SHT_CREL) {
		state->reloc = decoder.reloc;
		state->entries_left = decoder.entries_left;
		state->malformed |= decoder.malformed;
		return stuck;
	}
	/* To decode the entry again frees the registers that would keep it. */
	if (stuck) {
		state->next -= table->entry_size;
		kld_decode(state, &table->columns, encoding);
	}
	if (encoding == SHT_KOBJ_PRELINK)
		state->reloc.offset = decoder.reloc.offset;
	return stuck;
}

#endif
