/* Run each line of standard input as SQL, in a database in memory. */
#include <err.h>
#include <stdio.h>

/* SQLite's header is not at hand when this file is linted. */
struct sqlite3;
typedef int row_fn(void *, int, char **, char **);
int sqlite3_open(const char *, struct sqlite3 **);
int sqlite3_exec(struct sqlite3 *, const char *, row_fn *, void *, char **);

static int
print_row(void *arg, int count, char **values, char **names)
{
	(void)arg;
	(void)names;
	for (int i = 0; i < count; i++)
		puts(values[i] != NULL ? values[i] : "NULL");
	return 0;
}

int
main(void)
{
	struct sqlite3 *database;
	char line[1024], *error;

	if (sqlite3_open(":memory:", &database) != 0)
		errx(1, "cannot open a database");
	while (fgets(line, sizeof(line), stdin) != NULL) {
		if (sqlite3_exec(database, line, print_row, NULL, &error) != 0)
			errx(1, "%s", error);
	}
	return 0;
}
