/*
 * The fifth stage relocates an image. Afterwards each relocation is applied,
 * or is pending, or has overflowed a pool.
 */
#ifndef KOBJ_RELOC_LINKER_H
#define KOBJ_RELOC_LINKER_H

#include "../input/decode.h"
#include "../stub/stub.h"
#include "init_use.h"
#include "padding.h"

/* A relocation that waits for another module's symbol. */
struct kld_pending {
	struct kld_pending *next;
	struct kld_site site;
};

/* What has been found out about a global symbol while relocating. */
struct kld_memo {
	/*
	 * Direct calls of this type go to the stub so far into the main pool.
	 */
	uint32_t stub;
	uint16_t type;
	unsigned char reserved; /* for kld_reserve() */
};

struct kld_linker {
	struct kld_image image;
	struct kld_bindings *bindings;
	const char *section_names;
	struct kld_padding *padding;
	struct kld_memo *memos; /* from the first global on, or NULL */
	struct kld_pending *first_pending, *last_pending;
	struct kld_slab pending_slab;
	/* Where a window on the section begins. Only cpu_review is told it. */
	uint32_t first_shown;
	enum kld_init_use init_use;
	bool watches_init; /* to find that use out */
};

/* The section that is being relocated. */
struct kld_span {
	unsigned char *bytes;
	kld_word_t address;
	uint32_t index, size;
};

KLD_ALWAYS_INLINE struct kld_span
kld_span_of(const struct kld_image *image, uint32_t index)
{
	const struct kld_chunk *chunk = &image->chunks[index];

	return (struct kld_span){ chunk->size ? kld_chunk_bytes(image, chunk) :
						NULL,
		(kld_word_t)chunk->address, index, chunk->size };
}

/* Any field of a fixed size fits at an offset below this. */
KLD_ALWAYS_INLINE size_t
kld_roomy(const struct kld_span *span)
{
	const size_t widest = sizeof(union kld_widest_field);

	return span->size >= widest ? span->size - widest + 1 : 0;
}

/* walk.c */
KLD_STAGE bool kld_relocate(struct kld_linker *, const struct kld_plan *);

/*
 * combine.c reads a whole table into the arena, and has the handler rewrite it.
 */
KLD_STAGE bool kld_combine(const struct kld_linker *, struct kld_table_reader *,
    struct kld_arena *, struct kld_batch *);
KLD_STAGE bool kld_refuse_entry(const struct kld_linker *, uint32_t section,
    const struct kld_reloc *, const char *reason) KLD_COLD;

/* padding.c notes the surplus of a batch's padding, for the next image. */
KLD_STAGE bool kld_plan_cuts(const struct kld_linker *,
    const struct kld_table_reader *, const struct kld_batch *,
    uint32_t padding_count);

/* site.c checks an entry. The howto of one that does nothing has no size. */
KLD_STAGE bool kld_check_site(const struct kld_linker *,
    const struct kld_span *, const struct kld_reloc *, enum kld_addend_source,
    struct kld_site *);
KLD_STAGE bool kld_check_symbols(const struct kld_linker *,
    const struct kld_span *, const struct kld_reloc *);
KLD_STAGE bool kld_check_field(const struct kld_linker *,
    const struct kld_span *, const struct kld_site *, kld_word_t offset);
KLD_STAGE bool kld_check_loaded(const struct kld_linker *,
    const struct kld_site *);
KLD_STAGE void kld_note_init_use(struct kld_linker *, const struct kld_site *);
KLD_STAGE struct kld_fixup kld_fixup_at(const struct kld_linker *,
    const struct kld_span *, const struct kld_site *);
/* Apply a site whose symbol is bound, through a stub or a slot if need be. */
KLD_STAGE bool kld_finish_site(struct kld_linker *, const struct kld_span *,
    const struct kld_site *);
/* Do all of that for one entry of any type, in any situation. */
KLD_STAGE bool kld_relocate_one(struct kld_linker *, const struct kld_span *,
    const struct kld_reloc *, enum kld_addend_source);
KLD_STAGE struct kld_memo *kld_memo_of(struct kld_linker *, uint32_t symbol);

/* pending.c */
KLD_STAGE bool kld_defer(struct kld_linker *, const struct kld_span *,
    const struct kld_site *);
KLD_STAGE bool kld_relocate_pending(struct kld_linker *);

/* explain.c. Each of these fails. */
KLD_STAGE bool kld_fail_at(const struct kld_linker *, const struct kld_site *,
    enum kld_cause, const char *reason) KLD_COLD;
KLD_STAGE bool kld_refuse_type(const struct kld_linker *,
    const struct kld_site *) KLD_COLD;
KLD_STAGE bool kld_refuse_missing(const struct kld_linker *,
    const struct kld_site *) KLD_COLD;
KLD_STAGE bool kld_refuse_verdict(const struct kld_linker *,
    const struct kld_site *, const struct kld_fixup *,
    enum kld_verdict) KLD_COLD;

/* Let the handler refuse or rewrite a checked site, before it is applied. */
KLD_INLINE bool
kld_review(const struct kld_linker *linker, const struct kld_span *span,
    struct kld_site *site)
{
	const struct kld_symbol *symbol =
	    &linker->bindings->symbols.all[site->symbol];
	struct kld_review entry = { site->type, site->addend, span->bytes,
		site->offset, linker->first_shown, span->size, symbol->other,
		!(symbol->flags & (KLD_UNDEFINED | KLD_SOUGHT)) };
	const char *reason = cpu_review(&entry);

	if (reason != NULL)
		return kld_fail_at(linker, site, KLD_CAUSE_TYPE, reason);
	if (entry.type != site->type) {
		site->howto = kld_howto(entry.type);
		site->type = entry.type;
		site->addend = entry.addend;
	}
	return true;
}

#endif
