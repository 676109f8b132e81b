/*
 * The walker's inner loop. Nearly every entry is of a MAIN type, against a
 * symbol that is bound, and is finished here with its howto folded into the
 * code. This does nothing that kld_relocate_one() would not do, and leaves all
 * other entries to it.
 */
#ifndef KOBJ_RELOC_FAST_H
#define KOBJ_RELOC_FAST_H

#include "linker.h"

#define REFUSED(...)
#define RARE(...)

/* A symbol that has one of these flags needs more care. */
#define KLD_UNUSUAL (KLD_NOT_LOADED | KLD_PENDING | KLD_ABSENT | KLD_IN_INIT)

/*
 * The loop works on this copy, which no write to the module can seem to touch.
 */
struct kld_walk {
	unsigned char *bytes;
	const kld_addr_t *addresses;
	const uint16_t *flags;
	kld_word_t address;
	size_t roomy; /* from kld_roomy() */
	size_t symbol_count;
	unsigned features;
	const struct kld_linker *linker;
	const struct kld_span *span;
};

KLD_INLINE struct kld_walk
kld_begin_walk(const struct kld_linker *linker, const struct kld_span *span)
{
	const struct kld_bindings *bindings = linker->bindings;

	return (struct kld_walk){ span->bytes, bindings->addresses,
		bindings->flags, span->address, kld_roomy(span),
		bindings->symbols.count, linker->image.features, linker, span };
}

KLD_INLINE bool
kld_is_usual_symbol(const struct kld_walk *walk, size_t symbol)
{
	return KLD_LIKELY(symbol < walk->symbol_count) &&
	    KLD_LIKELY((walk->flags[symbol] & KLD_UNUSUAL) == 0);
}

KLD_INLINE bool
kld_holds_field(const struct kld_walk *walk, kld_word_t offset, size_t size)
{
	return KLD_LIKELY(offset < walk->roomy) ||
	    (offset < walk->span->size && size <= walk->span->size - offset);
}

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
    enum kld_addend_source addends, const struct kld_howto *howto)
{
	struct kld_fixup fixup;

	if (!kld_is_usual_symbol(walk, reloc->symbol) ||
	    (CPU_COMBINES && reloc->subtrahend != 0 &&
		!kld_is_usual_symbol(walk, reloc->subtrahend)))
		return false;
	if (howto->size == 0)
		return true;
	if (!kld_takes_address(howto) || kld_uses_got(howto) ||
	    !kld_holds_field(walk, reloc->offset, howto->size) ||
	    kld_must_use_stub(howto, walk->flags[reloc->symbol]))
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
	fixup.addend = kld_addend(howto, fixup.bytes, reloc->addend, addends);
	if (CPU_COMBINES && reloc->subtrahend != 0)
		fixup.addend -= (kld_word_t)walk->addresses[reloc->subtrahend];
	return KLD_LIKELY(kld_apply(howto, &fixup) == KLD_APPLIED) ||
	    (KLD_FOLDS_ALL &&
		kld_apply_by_memo(walk->linker, reloc->symbol, howto, &fixup));
}

KLD_INLINE bool
kld_apply_if_common(const struct kld_walk *walk, const struct kld_reloc *reloc,
    enum kld_addend_source addends)
{
#define MAIN(number, name, ...)                                         \
	if (KLD_LIKELY(reloc->type == (number))) {                      \
		static const struct kld_howto howto = KLD_HOWTO(number, \
		    __VA_ARGS__);                                       \
		return kld_apply_row(walk, reloc, addends, &howto);     \
	}
#include <types.h>
#undef MAIN
	return false;
}

/* Apply REL or RELA entries, and give the first that needs more. */
KLD_INLINE const unsigned char *
kld_run_records(const struct kld_linker *linker, const struct kld_span *span,
    const unsigned char *next, const unsigned char *stop, uint32_t encoding)
{
	const struct kld_walk walk = kld_begin_walk(linker, span);
	struct kld_reloc reloc = { 0 };

	for (; next < stop; next += kld_record_size(encoding)) {
		kld_decode_record(&reloc, encoding, next);
		if (!KLD_LIKELY(kld_apply_if_common(&walk, &reloc,
			encoding == SHT_REL ? KLD_IN_FIELD : KLD_IN_RELA)))
			break;
	}
	return next;
}

/* Apply entries of any encoding until one needs more. Say whether one does. */
KLD_INLINE bool
kld_run_decoder(const struct kld_linker *linker, const struct kld_span *span,
    struct kld_table_reader *table, uint32_t encoding,
    enum kld_addend_source addends)
{
	const struct kld_walk walk = kld_begin_walk(linker, span);
	struct kld_decoder *state = &table->decoder, decoder = *state;
	bool stuck = false;

	decoder.addends = addends;
	decoder.malformed = false;
	while (!stuck && kld_decode(&decoder, &table->columns, encoding))
		stuck = !KLD_LIKELY(
		    kld_apply_if_common(&walk, &decoder.reloc, addends));
	state->next = decoder.next;
	state->reloc = decoder.reloc;
	state->entries_left = decoder.entries_left;
	state->malformed |= decoder.malformed;
	return stuck;
}

/* Where the walk over a prelinked table is. */
struct kld_cursor {
	const unsigned char *next, *stop;
	kld_word_t offset; /* of the entry before */
};

/* Apply entries while they have one howto. False if one of them needs more. */
KLD_INLINE bool
kld_run_row(const struct kld_walk *walk, const struct kld_columns *columns,
    struct kld_cursor *at, enum kld_addend_source addends,
    const struct kld_howto *howto)
{
	const uint32_t type = howto->type - columns->first_type;

	do {
		struct kld_reloc reloc = { .offset = at->offset };

		kld_decode_columns(&reloc, columns, at->next);
		if (!KLD_LIKELY(kld_apply_row(walk, &reloc, addends, howto)))
			return false;
		at->offset = reloc.offset;
		at->next += columns->starts[KLD_COLUMNS];
	} while (KLD_LIKELY(at->next < at->stop) &&
	    KLD_LIKELY(kld_column(columns, at->next, KLD_COLUMN_TYPE) == type));
	return true;
}

KLD_INLINE bool
kld_run_type(const struct kld_walk *walk, const struct kld_columns *columns,
    struct kld_cursor *at, enum kld_addend_source addends)
{
	const uint32_t type = columns->first_type +
	    (uint32_t)kld_column(columns, at->next, KLD_COLUMN_TYPE);

#define MAIN(number, name, ...)                                         \
	if (type == (number)) {                                         \
		static const struct kld_howto howto = KLD_HOWTO(number, \
		    __VA_ARGS__);                                       \
		return kld_run_row(walk, columns, at, addends, &howto); \
	}
#include <types.h>
#undef MAIN
	return false;
}

/*
 * Apply a prelinked table's entries up to the first that needs more. They are
 * grouped by type, so the CPU seldom has to guess at one.
 */
KLD_INLINE void
kld_run_prelinked(const struct kld_linker *linker, const struct kld_span *span,
    struct kld_decoder *decoder, const struct kld_columns columns,
    enum kld_addend_source addends)
{
	const struct kld_walk walk = kld_begin_walk(linker, span);
	struct kld_cursor at = { decoder->next, decoder->stop,
		decoder->reloc.offset };

	while (at.next < at.stop && kld_run_type(&walk, &columns, &at, addends))
		continue;
	decoder->next = at.next;
	decoder->reloc.offset = at.offset;
}

#undef RARE
#undef REFUSED

#endif
