/* The module's memory: addresses for everything, its contents, its seal. */
#include "object.h"

struct cursor {
	kld_addr_t base;
	size_t offset;
	size_t aligns; /* all so far, or'd together */
};

/* The next place that suits. Once past any limit, the cursor stays past. */
KLD_INLINE kld_addr_t
take(struct cursor *cursor, size_t size, size_t align)
{
	size_t start = cursor->offset +
	    ((0 - cursor->base - cursor->offset) & (align - 1));

	cursor->aligns |= align;
	if (KLD_LIKELY((start | size) < KLD_CEILING))
		cursor->offset = start + size;
	else
		cursor->offset = KLD_CEILING + 1;
	return cursor->base + start;
}

KLD_INLINE void
place_island(const struct kld_object *object, struct cursor *cursor,
    struct kld_area *island)
{
	if ((island->room = island->wanted) != 0)
		island->address = take(cursor, island->room, object->word_size);
}

KLD_INLINE void
place_section(const struct kld_object *object, struct cursor *cursor,
    struct kld_section *section, size_t index)
{
	struct kld_area *islands = object->islands;

	if (islands != NULL)
		place_island(object, cursor, &islands[2 * index]);
	section->address = take(cursor, section->size, section->align);
	if (islands != NULL)
		place_island(object, cursor, &islands[2 * index + 1]);
}

/* A tail also gets the rest of its last page. */
KLD_INLINE void
end_segment(const struct kld_object *object, struct cursor *cursor,
    struct kld_extent *segment)
{
	struct kld_area *tail = &segment->tail;

	segment->size = cursor->offset - segment->offset;
	if (segment->size == 0 && tail->wanted == 0) {
		tail->address = cursor->base + cursor->offset;
		tail->room = segment->padded_size = 0;
		return;
	}
	tail->address = take(cursor, tail->wanted, object->word_size);
	tail->room = take(cursor, 0, object->port->page_size) - tail->address;
	segment->padded_size = cursor->offset - segment->offset;
}

/* Give every section and area the address that it would have from a base. */
static struct cursor
place(struct kld_object *object, kld_addr_t base)
{
	struct cursor cursor = { base, 0, 0 };
	const struct kld_keyed *next = object->sequence;
	const struct kld_keyed *end = next + object->loaded_count;

	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		object->segments[segment].offset = cursor.offset;
		for (; next != end; next++) {
			struct kld_section *section =
			    &object->sections[next->index];

			if (section->segment != segment)
				break;
			place_section(object, &cursor, section, next->index);
		}
		end_segment(object, &cursor, &object->segments[segment]);
	}
	return cursor;
}

/* A quick way from a base of 0 to another that suits every alignment. */
static void
shift(struct kld_object *object, kld_addr_t base)
{
	struct kld_section *sections = object->sections;
	const struct kld_keyed *next = object->sequence;

	for (uint32_t left = object->loaded_count; left > 0; left--)
		sections[next++->index].address += base;
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++)
		object->segments[segment].tail.address += base;
}

static kld_addr_t
add_or_saturate(const struct kld_object *object, kld_addr_t a, kld_addr_t b)
{
	return b > object->last_address - a ? object->last_address : a + b;
}

/* Ask for memory whose text can branch to all of the kernel's. */
static bool
map_near(const struct kld_object *object, struct kld_memory *memory,
    kld_addr_t reach)
{
	const struct kld_port *port = object->port;
	size_t text_size = object->segments[KLD_RODATA].offset;
	kld_addr_t low = port->text_end > reach ? port->text_end - reach : 0;
	kld_addr_t high = add_or_saturate(object, port->text_start, reach);

	if (reach == 0 || port->text_end <= port->text_start)
		return false;
	high = add_or_saturate(object, high, memory->size - text_size);
	return low < high && high - low >= memory->size - 1 &&
	    port->map(port->cookie, memory, low, high) == 0;
}

/* Afterwards the object has memory, and everything has its place in it. */
int
kld_lay_out(struct kld_object *object, kld_addr_t reach)
{
	const struct kld_port *port = object->port;
	struct kld_extent *last = &object->segments[KLD_SEGMENTS - 1];
	struct cursor need = place(object, 0);
	/* An alignment above a page is met wherever the memory begins. */
	size_t slack = need.aligns & ~(2 * port->page_size - 1);
	size_t size = need.offset + slack, limit = object->limits.memory_size;
	struct kld_memory memory = { 0, NULL, size ? size : port->page_size };
	int error;

	if (slack > limit || size > limit)
		return kld_past_limit(object, "its size in memory", limit);
	if (!map_near(object, &memory, reach) &&
	    (error = port->map(port->cookie, &memory, 0,
		 object->last_address)) != 0)
		return kld_fail(object, error,
		    "no memory for the module, which needs %u bytes",
		    (unsigned)memory.size);
	object->memory = memory;
	if (memory.address & (port->page_size - 1))
		return kld_fail(object, KLD_EINVAL,
		    "the port gave memory that is not page-aligned");
	if (slack != 0 || object->islands != NULL)
		place(object, memory.address);
	else
		shift(object, memory.address);
	object->sections[object->section_count + KLD_GOT_SECTION].address =
	    object->segments[KLD_RODATA].tail.address;
	last->padded_size = memory.size - last->offset;
	return 0;
}

/* Afterwards every byte of the memory is from the file, or zero. */
int
kld_copy(const struct kld_object *object)
{
	unsigned char *done = object->memory.bytes;

	for (uint32_t i = 0; i < object->loaded_count; i++) {
		const struct kld_section *section =
		    &object->sections[object->sequence[i].index];
		unsigned char *start = kld_bytes_at(object, section->address);
		int error;

		if (section->type == SHT_NOBITS || section->size == 0)
			continue;
		if (start != done)
			__builtin_memset(done, 0, (size_t)(start - done));
		error = kld_read(object, start, section->size,
		    section->file_offset);
		if (error)
			return error;
		done = start + section->size;
	}
	__builtin_memset(done, 0,
	    object->memory.size - (size_t)(done - object->memory.bytes));
	return 0;
}

struct kld_memory
kld_pages(const struct kld_object *object, unsigned segment)
{
	const struct kld_extent *extent = &object->segments[segment];

	return (struct kld_memory){ object->memory.address + extent->offset,
		object->memory.bytes + extent->offset, extent->padded_size };
}

/* Follows the last write to text and read-only data. */
int
kld_seal(const struct kld_object *object)
{
	const struct kld_port *port = object->port;

	for (unsigned segment = 0; segment < KLD_DATA; segment++) {
		struct kld_memory pages = kld_pages(object, segment);
		bool text = kld_is_text(segment);
		int error;

		if (pages.size == 0)
			continue;
		if (text && port->sync != NULL)
			port->sync(port->cookie, &pages);
		if (port->protect != NULL &&
		    (error = port->protect(port->cookie, &pages,
			 text ? KLD_READ_EXECUTE : KLD_READ_ONLY)) != 0)
			return kld_fail(object, error,
			    "cannot protect its %s (error %u)",
			    text ? "text" : "read-only data", (unsigned)error);
	}
	return 0;
}
