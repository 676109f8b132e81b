/* A prelinked module is judged as its original would be, in the same layout. */
#include <inttypes.h>
#include <string.h>

#include "lib/cli.h"
#include "lib/origin.h"
#include "trial.h"

char *
prelink_object(void)
{
	return run(
	    (const char *[]){ "kobj", "pack", "--prelink", "--drop-signature",
		"--output", PRELINKED_FILE, OBJECT_FILE, NULL });
}

/* Copy the stubs, and give the address of each other row by its index. */
static uint64_t *
read_rows(char *map, size_t indices, FILE *result)
{
	uint64_t *addresses = ecalloc(indices, sizeof(*addresses));

	for (char *row = strtok(map, "\n"); row; row = strtok(NULL, "\n")) {
		char *rest = row + strcspn(row, "\t");
		uint64_t address = strtoull(rest, &rest, 16);
		unsigned long index = strtoul(strchr(rest + 1, '\t'), NULL, 10);

		if (strncmp(row, "stub\t", strlen("stub\t")) == 0)
			fprintf(result, "%s\n", row);
		else if (index < indices)
			addresses[index] = address;
	}
	return addresses;
}

char *
original_map(const struct trial *t, char *map)
{
	const struct object *o = &t->object;
	struct file module = read_file(PRELINKED_FILE, SIZE_MAX / 2);
	struct origin origin;
	uint64_t *addresses;
	size_t size, next = 0;
	char *text;
	FILE *result = open_memstream(&text, &size);

	if (result == NULL || !read_origin(&module, &origin))
		mismatch(t, "its origin cannot be read");
	addresses = read_rows(map, module.size, result);
	for (unsigned i = 1; i < o->sections && next < origin.count; i++) {
		const struct origin_section *section = &origin.sections[next];

		if (!is_allocated(o, i))
			continue;
		if (strcmp(section_name(o, i), section->name) != 0)
			mismatch(t, "its origin lacks %s", section_name(o, i));
		if (section->row >= module.size || addresses[section->row] == 0)
			mismatch(t, "%s has no row", section->name);
		fprintf(result, "section\t%#" PRIx64 "\t%#" PRIx64 "\t%u\n",
		    addresses[section->row] + section->offset,
		    linked_offset(t, i, SECTION(o, i, sh_size)), i);
		next++;
	}
	fclose(result);
	free(addresses);
	free(origin.sections);
	free(module.bytes);
	free(map);
	return text;
}
