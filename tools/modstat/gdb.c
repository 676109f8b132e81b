/* A gdb script that loads a module's symbols at their addresses. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "lib/cli.h"
#include "lib/client.h"
#include "lib/origin.h"
#include "gdb.h"

#include <kobj/port.h>

static void
begin_script(const char *path)
{
	int connection = session_open(SESSION_GDB_SCRIPT, O_RDONLY);

	if (connection >= 0)
		session_print(connection);
	fputs("with confirm off -- add-symbol-file ", stdout);
	/* Keep a relative path from reading as an option or a home. */
	if (*path != '/')
		fputs("./", stdout);
	put_gdb_word(path, stdout);
}

static void
put_section(const char *name, unsigned long long address)
{
	fputs(" \\\n    -s ", stdout);
	put_gdb_word(name, stdout);
	printf(" 0x%llx", address);
}

static bool
is_section(char *const *row)
{
	return strcmp(row[MAP_KIND], "section") == 0;
}

static unsigned long long
number_in(char *const *row, enum map_field field)
{
	return strtoull(row[field], NULL, 0);
}

/* A map lists its sections by index, and then its stubs. */
static int
by_index(const void *index, const void *row)
{
	unsigned long long a = *(const unsigned long *)index;
	unsigned long long b = is_section(row) ? number_in(row, MAP_INDEX) :
						 ~0ULL;

	return (a > b) - (a < b);
}

/* A section of .init that has been freed has no row. */
static void
put_original_sections(const struct origin *origin, char **words, size_t rows)
{
	for (size_t i = 0; i < origin->count; i++) {
		const struct origin_section *section = &origin->sections[i];
		char *const *row = bsearch(&section->row, words, rows,
		    MAP_FIELDS * sizeof(*words), by_index);

		if (row != NULL)
			put_section(section->name,
			    number_in(row, MAP_ADDRESS) + section->offset);
	}
}

static const char *
find_original(const char *path, const struct origin *origin, const char *named)
{
	struct file file;

	if (named == NULL && access(origin->path, R_OK) != 0) {
		fprintf(stderr, "modstat: %s was prelinked from ", path);
		quote_name(origin->path);
		fputs(", which is not there; name it with --original\n",
		    stderr);
		exit(1);
	}
	file = read_file(named ? named : origin->path, KLD_MAX_FILE_SIZE);
	if (!check_original(origin, &file))
		exit(1);
	free(file.bytes);
	return file.path;
}

/* Sections stay in the file's order, by which gdb tells namesakes apart. */
void
print_gdb_script(const char *path, const char *original, char **words,
    size_t rows)
{
	struct origin origin = { 0 };
	struct file module = { 0 };

	/* A module may outlive its file, and gdb will say so. */
	if (access(path, R_OK) == 0) {
		module = read_file(path, KLD_MAX_FILE_SIZE);
		if (!read_origin(&module, &origin))
			exit(1);
	}
	if (origin.path != NULL) {
		begin_script(find_original(path, &origin, original));
		put_original_sections(&origin, words, rows);
	} else {
		begin_script(original ? original : path);
		for (; rows > 0; rows--, words += MAP_FIELDS) {
			if (is_section(words))
				put_section(words[MAP_NAME],
				    number_in(words, MAP_ADDRESS));
		}
	}
	putchar('\n');
	free(origin.sections);
	free(module.bytes);
}
