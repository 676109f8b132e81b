/*
 * Room for stubs and GOT slots. How much is needed shows only while
 * relocating, and a pass just to count would double the cost of every load.
 * So the layout makes a guess that is nearly always enough. An area that
 * overflows goes on counting, and the load starts again with that much room.
 */
#include "object.h"

#define BYTES_PER_BUCKET 8U

/*
 * The tails of the segments, then any islands, then NULL. Like strchr(), it
 * serves readers and writers alike, and so sheds the const.
 */
struct kld_area *
kld_area(const struct kld_object *object, size_t index)
{
	if (index < KLD_SEGMENTS)
		return (void *)(uintptr_t)&object->segments[index].tail;
	index -= KLD_SEGMENTS;
	if (object->islands == NULL || index / 2 >= object->section_count)
		return NULL;
	return &object->islands[index];
}

/* At the nearer end of a section. NULL for lack of memory. */
struct kld_area *
kld_island_near(struct kld_object *object, unsigned index, kld_addr_t place)
{
	const struct kld_section *section = &object->sections[index];
	size_t count = 2 * kld_all_sections(object);
	bool after = place - section->address >= section->size / 2;

	if (object->islands == NULL)
		object->islands = kld_alloc(object, count,
		    sizeof(*object->islands));
	return object->islands ? &object->islands[2 * (size_t)index + after] :
				 NULL;
}

KLD_APART int
grow_table(struct kld_object *object, struct kld_area *area)
{
	size_t expected = area->wanted / BYTES_PER_BUCKET + 4 * area->count + 2;

	kld_table_destroy(object, &area->table);
	if (kld_table_create(object, &area->table, expected) != 0)
		return KLD_ENOMEM;
	for (struct kld_entry *e = area->entries; e != NULL; e = e->next)
		kld_table_add(&area->table, &e->node);
	return 0;
}

/*
 * The area's one entry of a kind for a key, or NULL for lack of memory. A
 * fresh entry is the caller's to write, unless the area now overflows.
 */
struct kld_entry *
kld_enter(struct kld_object *object, struct kld_area *area, const char *kind,
    unsigned size, kld_addr_t key, bool *fresh)
{
	struct kld_entry *entry, *older;

	if ((entry = kld_pool_take(object, &object->entries, sizeof(*entry))) ==
		NULL ||
	    (area->count >= area->table.mask && grow_table(object, area) != 0))
		return NULL;
	entry->node.name = kind;
	entry->node.key = kld_mix(key);
	entry->next = area->entries;
	entry->address = area->address + area->used;
	entry->size = size;
	older = (struct kld_entry *)kld_table_add(&area->table, &entry->node);
	if (older != NULL) {
		kld_pool_return(&object->entries, sizeof(*entry));
		*fresh = false;
		return older;
	}
	area->entries = entry;
	area->count++;
	area->used += entry->size;
	*fresh = true;
	return entry;
}

/* Whether any area was too small. The next layout will widen it. */
bool
kld_widen_areas(struct kld_object *object)
{
	struct kld_area *area;
	bool cramped = false;

	if (object->entries.chunks == NULL && object->waiting == NULL)
		return false;
	for (size_t i = 0; (area = kld_area(object, i)) != NULL; i++) {
		size_t need = area->used + area->claimed;

		cramped |= need > area->room;
		if (need > area->wanted)
			area->wanted = need;
	}
	return cramped;
}

/* The entries stay, for those who ask what lies at an address. */
void
kld_forget_destinations(struct kld_object *object)
{
	struct kld_area *area;

	if (object->entries.chunks == NULL)
		return;
	for (size_t i = 0; (area = kld_area(object, i)) != NULL; i++) {
		if (area->table.buckets != NULL)
			kld_table_destroy(object, &area->table);
	}
}

void
kld_empty_areas(struct kld_object *object)
{
	struct kld_area *area;

	kld_forget_destinations(object);
	kld_pool_free(object, &object->entries);
	object->overflowed = false;
	for (size_t i = 0; (area = kld_area(object, i)) != NULL; i++)
		*area = (struct kld_area){ .wanted = area->wanted };
}
