/* Turn the instructions that valgrind's lackey lists into a trace. */
#include <stdio.h>
#include <stdlib.h>

#include "trace.h"

int
main(void)
{
	struct stretch stretch = { 0 };
	char line[256], *comma;

	while (fgets(line, sizeof(line), stdin) != NULL) {
		uint32_t address;

		if (line[0] != 'I')
			continue;
		address = (uint32_t)strtoul(line + 1, &comma, 16);
		if (address != stretch.end) {
			if (stretch.end != 0)
				fwrite(&stretch, sizeof(stretch), 1, stdout);
			stretch.start = address;
		}
		stretch.end = address + (uint32_t)strtoul(comma + 1, NULL, 10);
	}
	fwrite(&stretch, sizeof(stretch), 1, stdout);
	return fflush(stdout) != 0 || ferror(stdout);
}
