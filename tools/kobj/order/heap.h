/* A priority queue: the greatest weight first, and then the lowest item. */
#ifndef ORDER_HEAP_H
#define ORDER_HEAP_H

#include <stdbool.h>
#include <stddef.h>

struct heap_entry {
	double weight;
	size_t item;
};

/* All zero at first. The owner frees the entries. */
struct heap {
	struct heap_entry *entries;
	size_t count, room;
};

void heap_push(struct heap *, double weight, size_t item);
bool heap_pop(struct heap *, struct heap_entry *);

#endif
