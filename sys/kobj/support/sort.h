/* Sorting indices by their keys. */
#ifndef KOBJ_SUPPORT_SORT_H
#define KOBJ_SUPPORT_SORT_H

#include "compiler.h"

struct kld_keyed {
	uint32_t key, index;
};

/* The sort is stable. The array must have room for twice the count. */
void kld_sort(struct kld_keyed *, size_t count);

#endif
