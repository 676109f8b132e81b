/*
 * Pools of stubs and slots. One that overflows goes on counting, so that the
 * next image can be given just enough room.
 */
#include "stub.h"

/* A pool that is expected to hold so many bytes gets buckets. */
#define CROWDED_BYTES	 64U
#define BYTES_PER_BUCKET 8U

/* Buckets go by the low bits of a key, in which addresses differ little. */
KLD_INLINE kld_addr_t
spread(kld_addr_t key)
{
	return KLD_CONFIG_FAST ? kld_mix(key) : key;
}

KLD_INLINE struct kld_node **
root_for(struct kld_pool *pool, kld_addr_t key)
{
	if (KLD_CONFIG_FAST && pool->buckets != NULL)
		return &pool->buckets[key & pool->bucket_mask];
	return &pool->tree;
}

KLD_STAGE const struct kld_entry *
kld_pool_find(struct kld_pool *pool, const struct kld_stub_kind *kind,
    kld_addr_t key)
{
	key = spread(key);
	return (struct kld_entry *)kld_tree_find(*root_for(pool, key), key,
	    kind->name);
}

KLD_NOINLINE bool
add_buckets(struct kld_image *image, struct kld_pool *pool)
{
	struct kld_table table;

	if (!kld_alloc_table(image->context, image->scratch, &table,
		pool->expected / BYTES_PER_BUCKET))
		return false;
	pool->buckets = table.buckets;
	pool->bucket_mask = (uint32_t)table.mask;
	return true;
}

KLD_STAGE struct kld_entry *
kld_pool_entry(struct kld_image *image, struct kld_pool *pool,
    const struct kld_stub_kind *kind, kld_addr_t key, bool *fresh)
{
	struct kld_entry *entry;
	struct kld_node **root;

	if (KLD_CONFIG_FAST && pool->used == 0 &&
	    pool->expected >= CROWDED_BYTES && !add_buckets(image, pool))
		return NULL;
	key = spread(key);
	root = root_for(pool, key);
	entry = (struct kld_entry *)kld_tree_find(*root, key, kind->name);
	if (!(*fresh = entry == NULL))
		return entry;
	entry = kld_take(image->context, &image->entry_slab, sizeof(*entry));
	if (entry == NULL)
		return NULL;
	*entry = (struct kld_entry){ .node = { .name = kind->name, .key = key },
		.earlier = image->latest_entry,
		.address = pool->address + pool->used,
		.size = (unsigned char)kind->size,
		.segment = pool->segment };
	kld_tree_add(root, &entry->node);
	image->latest_entry = entry;
	if (pool->used < KLD_CEILING)
		pool->used += kind->size;
	image->overflowed |= kld_has_overflowed(pool);
	return entry;
}

/*
 * Stubs follow the text. If the text is too large for that, they go in an
 * island at the nearer end of the branch's own section.
 */
KLD_STAGE struct kld_pool *
kld_pool_near(struct kld_image *image, uint32_t section, kld_addr_t place,
    kld_addr_t reach)
{
	const struct kld_chunk *chunk = &image->chunks[section];
	struct kld_pool *home = &image->pools[KLD_STUB_POOL];
	kld_addr_t farthest = place < home->address ?
	    home->address + home->room - place :
	    place - home->address;
	bool after = place - chunk->address >= chunk->size / 2;

	if (!KLD_CONFIG_RELAYOUT || farthest < reach ||
	    !kld_is_text(chunk->segment))
		return home;
	return kld_create_islands(image) ?
	    &image->islands[2 * (size_t)section + after] :
	    NULL;
}

KLD_INLINE uint32_t
need_of(const struct kld_pool *pool)
{
	return pool->used + pool->reserved;
}

KLD_STAGE bool
kld_pools_suffice(const struct kld_image *image)
{
	for (unsigned i = 0; i < KLD_POOLS; i++) {
		if (need_of(&image->pools[i]) > image->pools[i].room)
			return false;
	}
	for (size_t i = 0; image->islands && i < 2 * (size_t)image->chunk_count;
	     i++) {
		if (need_of(&image->islands[i]) > image->islands[i].room)
			return false;
	}
	return true;
}

static void
widen(struct kld_room *rooms, const struct kld_pool *pools, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (need_of(&pools[i]) > rooms[i].size)
			rooms[i].size = need_of(&pools[i]);
	}
}

KLD_STAGE KLD_OWN_FRAME bool
kld_widen_plan(const struct kld_image *image, struct kld_plan *plan)
{
	size_t count = 2 * (size_t)image->chunk_count;

	widen(plan->rooms, image->pools, KLD_POOLS);
	if (image->islands == NULL)
		return true;
	if (plan->islands == NULL &&
	    !(plan->islands = kld_alloc_zeros(image->context,
		  &plan->input->reader->scratch, count,
		  sizeof(*plan->islands))))
		return false;
	widen(plan->islands, image->islands, count);
	return true;
}

KLD_STAGE void
kld_close_pools(const struct kld_image *image)
{
	for (unsigned i = 0; i < KLD_POOLS; i++) {
		const struct kld_pool *pool = &image->pools[i];

		if (pool->used != 0)
			image->mapping->used[pool->segment] = pool->used +
			    (uint32_t)(pool->address -
				image->mapping->pages[pool->segment].address);
	}
}
