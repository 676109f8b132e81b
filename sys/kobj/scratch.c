/* Memory for the loader's own tables. */
#include "object.h"

#define FIRST_CHUNK   512U
#define LARGEST_CHUNK 16384U

struct kld_chunk {
	struct kld_chunk *next;
	size_t size;
};

void *
kld_alloc_raw(const struct kld_object *object, size_t count, size_t size)
{
	const struct kld_port *port = object->port;
	void *memory = NULL;
	size_t total;

	if (!__builtin_mul_overflow(count, size, &total))
		memory = port->alloc(port->cookie, total ? total : 1);
	if (memory == NULL)
		kld_fail(object, KLD_ENOMEM,
		    "no memory for the loader's tables");
	return memory;
}

void *
kld_alloc(const struct kld_object *object, size_t count, size_t size)
{
	void *memory = kld_alloc_raw(object, count, size);

	if (memory != NULL)
		__builtin_memset(memory, 0, count * size);
	return memory;
}

void
kld_free(const struct kld_object *object, void *memory, size_t count,
    size_t size)
{
	size_t total = count * size;

	if (memory != NULL)
		object->port->free(object->port->cookie, memory,
		    total ? total : 1);
}

/* Behind kld_pool_take(), when the last chunk is full. */
void *
kld_pool_extend(const struct kld_object *object, struct kld_pool *pool,
    size_t size)
{
	size_t total = pool->chunks ? pool->chunks->size : FIRST_CHUNK;
	struct kld_chunk *chunk;

	if (total < LARGEST_CHUNK)
		total *= 2;
	if ((chunk = kld_alloc_raw(object, 1, total)) == NULL)
		return NULL;
	*chunk = (struct kld_chunk){ pool->chunks, total };
	pool->chunks = chunk;
	pool->next = (unsigned char *)(chunk + 1) + size;
	pool->left = total - sizeof(*chunk) - size;
	return chunk + 1;
}

void
kld_pool_free(const struct kld_object *object, struct kld_pool *pool)
{
	while (pool->chunks != NULL) {
		struct kld_chunk *chunk = pool->chunks;

		pool->chunks = chunk->next;
		kld_free(object, chunk, 1, chunk->size);
	}
	pool->left = 0;
}

/* An empty table that suits a number of nodes. */
int
kld_table_create(const struct kld_object *object, struct kld_table *table,
    size_t nodes)
{
	size_t count = 1;

	while (count < nodes)
		count *= 2;
	table->buckets = kld_alloc(object, count, sizeof(struct kld_node *));
	if (table->buckets == NULL)
		return KLD_ENOMEM;
	table->mask = count - 1;
	return 0;
}

void
kld_table_destroy(const struct kld_object *object, struct kld_table *table)
{
	kld_free(object, table->buckets, table->mask + 1,
	    sizeof(struct kld_node *));
	*table = (struct kld_table){ 0 };
}
