#include "graph.h"
#include "heap.h"

static bool
precedes(struct heap_entry a, struct heap_entry b)
{
	return a.weight != b.weight ? a.weight > b.weight : a.item < b.item;
}

/* Fill a hole with an entry, which rises as far as it must. */
static void
rise(struct heap_entry *entries, size_t hole, struct heap_entry entry)
{
	for (; hole > 0 && precedes(entry, entries[(hole - 1) / 2]);
	     hole = (hole - 1) / 2)
		entries[hole] = entries[(hole - 1) / 2];
	entries[hole] = entry;
}

void
heap_push(struct heap *heap, double weight, size_t item)
{
	heap->entries = with_room(heap->entries, heap->count, &heap->room,
	    sizeof(*heap->entries));
	rise(heap->entries, heap->count++, (struct heap_entry){ weight, item });
}

bool
heap_pop(struct heap *heap, struct heap_entry *top)
{
	struct heap_entry *entries = heap->entries;
	size_t hole = 0;

	if (heap->count == 0)
		return false;
	*top = entries[0];
	heap->count--;
	for (size_t child = 1; child < heap->count; child = 2 * hole + 1) {
		if (child + 1 < heap->count &&
		    precedes(entries[child + 1], entries[child]))
			child++;
		entries[hole] = entries[child];
		hole = child;
	}
	rise(entries, hole, entries[heap->count]);
	return true;
}
