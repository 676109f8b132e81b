/* usage: symbols index|journal|group HALF */
#include <stdio.h>
#include <string.h>

#include "workload.h"

int
main(int argc, char **argv)
{
	int half = argc == 3 && strcmp(argv[2], "1") == 0;

	if (argc != 3)
		return 2;
	if (strcmp(argv[1], "index") == 0)
		printf("%d\n", index_symbols(half));
	else if (strcmp(argv[1], "journal") == 0)
		printf("%d\n", journal_symbols(half));
	else
		printf("%d\n", group_symbols(half));
	return 0;
}
