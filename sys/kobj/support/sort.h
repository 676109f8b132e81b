/* Sorting indices by their keys. */
#ifndef KOBJ_SUPPORT_SORT_H
#define KOBJ_SUPPORT_SORT_H

#include "compiler.h"

struct kld_keyed {
	uint32_t key, index;
};

/* Every sort is stable. This one needs spare room for as many items again. */
void kld_sort_using(struct kld_keyed *, size_t count, struct kld_keyed *spare);

/* In the other two, the array itself has room for twice the count. */
KLD_ALWAYS_INLINE void
kld_sort(struct kld_keyed *items, size_t count)
{
	kld_sort_using(items, count, items + count);
}

/* Keys from the bound up count as equal. The bound + 1 tallies start as 0. */
void kld_sort_small_keys(struct kld_keyed *, size_t count, uint32_t *tallies,
    uint32_t bound);

#endif
