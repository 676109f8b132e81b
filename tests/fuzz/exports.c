/* The input is names to export. None may get out of its string in the C. */
#include "kobj/exports/exports.h"
#include "fuzz.h"

/* Outside strings, the source must not depend on what the names hold. */
static size_t
count_statements(const struct export_list *list)
{
	struct file source;
	FILE *stream = open_memstream(&source.bytes, &source.size);
	bool in_string = false;
	size_t count = 0;

	write_exports(list, stream);
	fclose(stream);
	for (const char *c = source.bytes; *c != '\0'; c++) {
		assert(!in_string || (*c >= ' ' && *c <= '~' && *c != '?'));
		if (in_string && *c == '\\')
			c++;
		else if (*c == '"')
			in_string = !in_string;
		else if (!in_string)
			count += *c == ';';
	}
	assert(!in_string);
	free(source.bytes);
	return count;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct file file = file_of(data, size);
	struct export_list list;

	if (read_exports(&list, &file)) {
		for (size_t i = 1; i < list.count; i++)
			assert(strcmp(list.names[i - 1].name,
				   list.names[i].name) < 0);
		/* The entries, the buckets and the table are three more. */
		assert(count_statements(&list) == list.count + 3);
	}
	free_exports(&list);
	free(file.bytes);
	return 0;
}
