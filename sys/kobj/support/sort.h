/* Sorting indices by their keys. */
#ifndef KOBJ_SUPPORT_SORT_H
#define KOBJ_SUPPORT_SORT_H

#include "compiler.h"

struct kld_keyed {
	uint32_t key, index;
};

/* The sort is stable. It needs spare room for as many items again. */
void kld_sort_using(struct kld_keyed *, size_t count, struct kld_keyed *spare);

/* Here the array itself has room for twice the count. */
KLD_ALWAYS_INLINE void
kld_sort(struct kld_keyed *items, size_t count)
{
	kld_sort_using(items, count, items + count);
}

#endif
