/*
 * The second stage decides which sections load, in which segment, and in what
 * order. A plan has no addresses, and does not depend on the kernel.
 */
#ifndef KOBJ_LAYOUT_PLAN_H
#define KOBJ_LAYOUT_PLAN_H

#include "../input/input.h"
#include "../support/sort.h"
#include "chunk.h"

/*
 * A pool is room that the loader fills. The first three end the text, the
 * read-only data and the data. Two islands for each section may follow.
 */
enum { KLD_STUB_POOL, KLD_GOT_POOL, KLD_LAZY_POOL, KLD_MAIN_POOLS };

/* A build without a GOT has only stubs. */
#define KLD_POOLS (KLD_CONFIG_RELAYOUT ? KLD_MAIN_POOLS : 1)

struct kld_room {
	uint32_t size;
	uint32_t offset; /* in its segment */
};

/* What a segment needs, without its pool. */
struct kld_need {
	uint32_t size;
	uint32_t align_mask; /* the low bits of its address that must be zero */
};

/* Sections that must lie together. */
struct kld_set {
	struct kld_node node;
	uint32_t leader;
	uint32_t flags; /* of all its members together */
	uint32_t first, last; /* in the layout */
};

struct kld_plan {
	const struct kld_input *input;
	struct kld_chunk *chunks;
	uint32_t loaded_count, array_count;
	/* The loaded sections in their order. KLD_TINY needs no such list. */
	struct kld_keyed *sequence;

	struct kld_node *sets; /* a tree */
	bool sets_need_sorting; /* some set has several members */
	bool sets_need_uniting; /* their flags differ, or their ends matter */
	bool is_ranked; /* so the sequence may be far from the file's */

	struct kld_room rooms[KLD_POOLS];
	struct kld_room *islands; /* before and after each section, or NULL */
	struct kld_need needs[KLD_SEGMENTS];
};

KLD_ALWAYS_INLINE unsigned
kld_pool_segment(unsigned pool)
{
	if (pool == KLD_STUB_POOL)
		return KLD_TEXT;
	return pool == KLD_GOT_POOL ? KLD_RODATA : KLD_DATA;
}

/* An array is read as pointers, however it was declared. */
KLD_ALWAYS_INLINE uint32_t
kld_alignment(const struct kld_section *section, const struct kld_chunk *chunk)
{
	return kld_is_array(chunk) && section->align < KLD_WORD ?
	    KLD_WORD :
	    section->align;
}

/* The index of the section at a position of the layout. */
KLD_ALWAYS_INLINE uint32_t
kld_nth(const struct kld_plan *plan, size_t position)
{
	return KLD_CONFIG_PLAIN ? plan->sequence[position].index :
				  (uint32_t)position + 1;
}

/* classify.c gives each section a segment, and perhaps a set. */
KLD_STAGE bool kld_classify(struct kld_plan *);

/* sets.c */
KLD_STAGE bool kld_join_set(struct kld_plan *, struct kld_slab *,
    uint32_t index, uint32_t flags);
KLD_STAGE struct kld_set *kld_set_of(const struct kld_plan *, uint32_t index);
KLD_STAGE const struct kld_set *kld_link_set(const struct kld_plan *,
    const char *name);

/* sequence.c. The ranks are by section, or NULL; they may be changed. */
KLD_STAGE bool kld_arrange(struct kld_plan *, unsigned *ranks);

/* place.c */
KLD_STAGE void kld_guess_room(struct kld_plan *, uint32_t stub_size);
/* Give each section and pool an offset in its segment. It can be repeated. */
KLD_STAGE void kld_place(struct kld_plan *);

#endif
