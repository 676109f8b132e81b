/* The map: a row for each loaded section and each stub in use, by address. */
#include "lib/cli.h"
#include "link.h"

struct row {
	kld_addr_t address;
	size_t size;
	unsigned section; /* or 0 for a stub */
	const char *name;
};

struct map {
	struct row *rows;
	size_t count, room;
};

static void
add_row(struct map *map, struct row row)
{
	if (map->count == map->room) {
		map->room = 2 * map->room + 64;
		map->rows = ereallocarray(map->rows, map->room, sizeof(row));
	}
	map->rows[map->count++] = row;
}

static void
add_stub(void *map, const struct kld_stub_info *stub)
{
	add_row(map, (struct row){ stub->address, stub->size, 0, stub->name });
}

static int
by_address(const void *one, const void *other)
{
	const struct row *a = one, *b = other;

	if (a->address != b->address)
		return a->address < b->address ? -1 : 1;
	if (a->size != b->size)
		return a->size < b->size ? -1 : 1;
	return a->section < b->section ? -1 : 1;
}

void
print_map(const struct kld_object *object)
{
	struct map map = { ecalloc(0, 1), 0, 0 };
	struct kld_section_info info;

	for (unsigned i = 0; i < kld_section_count(object); i++) {
		if (kld_section(object, i, &info))
			add_row(&map,
			    (struct row){ info.memory.address, info.memory.size,
				i, info.name });
	}
	kld_each_stub(object, add_stub, &map);
	qsort(map.rows, map.count, sizeof(*map.rows), by_address);
	for (const struct row *row = map.rows; row < map.rows + map.count;
	     row++) {
		if (row->section != 0)
			printf("section\t0x%lx\t0x%zx\t%u\t", row->address,
			    row->size, row->section);
		else
			printf("stub\t0x%lx\t0x%zx\t-\t", row->address,
			    row->size);
		put_name(row->name, stdout);
		putchar('\n');
	}
	free(map.rows);
}
