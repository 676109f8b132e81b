/* The machines, and where their kernels are. */
#include <libgen.h>
#include <string.h>
#include <unistd.h>

#include "run.h"

/* run.mk makes the rows from each machine's machine.mk. */
static const struct machine machines[] = {
#include "machines.def"
};

char *
describe_machines(void)
{
	char *text;
	size_t size;
	FILE *stream = eopen_memstream(&text, &size);

	for (size_t i = 0; i < COUNT_OF(machines); i++) {
		const struct core *core = machines[i].cores;

		fprintf(stream, "  %-9s%s", machines[i].name, core->name);
		while ((++core)->name != NULL)
			fprintf(stream, ", %s", core->name);
		fprintf(stream, "\n%11s(%s)\n", "", machines[i].summary);
	}
	fclose(stream);
	return text;
}

char *
list_machines(bool only_counting)
{
	char *text;
	size_t size;
	FILE *stream = eopen_memstream(&text, &size);

	for (size_t i = 0; i < COUNT_OF(machines); i++) {
		if (machines[i].can_count || !only_counting)
			fprintf(stream, "%s%s", ftell(stream) > 0 ? ", " : "",
			    machines[i].name);
	}
	fclose(stream);
	return text;
}

const struct machine *
machine_named(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(machines); i++) {
		if (strcmp(machines[i].name, name) == 0)
			return &machines[i];
	}
	return NULL;
}

const struct core *
core_named(const struct machine *machine, const char *name)
{
	for (const struct core *core = machine->cores; core->name; core++) {
		if (name == NULL || strcmp(core->name, name) == 0)
			return core;
	}
	return NULL;
}

char *
own_directory(void)
{
	static char *directory;
	char *path;

	if (directory != NULL)
		return directory;
	if ((path = realpath("/proc/self/exe", NULL)) == NULL)
		err(1, "cannot find this program's own file");
	return directory = dirname(path);
}

char *
find_kernel(const struct settings *settings)
{
	const char *directory = getenv("KOBJ_KERNELS");
	/* A process cannot move its text, so the far one is linked apart. */
	bool relinked = settings->far &&
	    settings->machine->driver == &native_driver;
	char *path = format_string("%s%s/%s%s",
	    directory ? directory : own_directory(),
	    directory ? "" : "/../libexec/kobj", settings->core->kernel,
	    relinked ? "-far" : "");
	char *found = realpath(path, NULL);

	if (found == NULL)
		errx(1,
		    "there is no kernel %s, which make builds only if it has "
		    "the compiler: %s, and run make again",
		    path, settings->machine->compiler_hint);
	free(path);
	return found;
}
