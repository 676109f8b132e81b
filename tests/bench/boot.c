/*
 * Time loads as a boot makes them. The caches are flushed, and then each module
 * is loaded once, just after its file was read, into fresh memory.
 */
#include <dlfcn.h>
#include <string.h>

#include "lib/cli.h"
#include "lib/file.h"
#include "engine.h"

#define MEMORY	     (96UL << 20) /* for modules, and as much to flush the caches */
#define LARGEST_FILE (32UL << 20)
#define WARM_LOADS   10

static const char usage[] =
    "usage: boot ROUNDS BASE FEATURES NAMES [ENGINE sized|small|search LIST]...\n"
    "\n"
    "For each engine and its list of modules, print the microseconds of the\n"
    "median cold round and of the best warm loads, then the bytes of the files\n"
    "and the sums of the peaks of tables, from memory and through the callback.\n";

struct lines {
	char **lines;
	size_t count;
};

struct contender {
	const struct engine *engine;
	struct file *files;
	size_t count;
	double *times;
};

static unsigned char *memory, *ballast, *buffer;

static struct lines
read_lines(const char *path)
{
	struct file file = read_file(path, LARGEST_FILE);
	struct lines result = { ecalloc(file.size, sizeof(char *)), 0 };

	for (char *line = strtok(file.bytes, "\n"); line;
	     line = strtok(NULL, "\n"))
		result.lines[result.count++] = line;
	return result;
}

static size_t
must_load(const struct contender *contender, size_t index, bool by_hook)
{
	size_t peak = contender->engine->load(buffer,
	    contender->files[index].size, by_hook);

	if (peak == 0)
		errx(1, "%s did not load", contender->files[index].path);
	return peak;
}

static void
read_module(const struct contender *contender, size_t index)
{
	memcpy(buffer, contender->files[index].bytes,
	    contender->files[index].size);
}

static double
time_load(const struct contender *contender, size_t index)
{
	double start = monotonic_seconds();

	must_load(contender, index, false);
	return (monotonic_seconds() - start) * 1e6;
}

static double
cold_round(const struct contender *contender)
{
	double total = 0;

	for (size_t i = 0; i < MEMORY; i += 64)
		((volatile unsigned char *)ballast)[i]++;
	contender->engine->give_memory(memory);
	for (size_t i = 0; i < contender->count; i++) {
		read_module(contender, i);
		total += time_load(contender, i);
	}
	return total;
}

static int
by_value(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	    (*(const double *)a < *(const double *)b);
}

static void
report(const struct contender *contender, size_t rounds)
{
	size_t bytes = 0, peaks[2] = { 0 };
	double warm = 0;

	for (size_t i = 0; i < contender->count; i++) {
		double times[WARM_LOADS];

		read_module(contender, i);
		for (size_t j = 0; j < WARM_LOADS; j++) {
			contender->engine->give_memory(memory);
			times[j] = time_load(contender, i);
		}
		qsort(times, WARM_LOADS, sizeof(*times), by_value);
		warm += times[0];
		bytes += contender->files[i].size;
		peaks[0] += must_load(contender, i, false);
		peaks[1] += must_load(contender, i, true);
	}
	qsort(contender->times, rounds, sizeof(double), by_value);
	printf("%.0f\t%.0f\t%zu\t%zu\t%zu\n", contender->times[rounds / 2],
	    warm, bytes, peaks[0], peaks[1]);
}

/* Each engine must be a file of its own, so that it has its own table. */
static struct contender
enter(char **words, struct lines names, const unsigned long *numbers)
{
	void *library = dlopen(words[0], RTLD_NOW | RTLD_LOCAL);
	struct lines list = read_lines(words[2]);
	struct contender contender = { library ? dlsym(library, "engine") :
						 NULL,
		ecalloc(list.count, sizeof(struct file)), list.count,
		ecalloc(numbers[0], sizeof(double)) };
	enum lookup lookup = strcmp(words[1], "small") ? SIZED_TABLE :
							 SMALL_TABLE;

	if (contender.engine == NULL)
		errx(1, "%s", dlerror());
	for (size_t i = 0; i < list.count; i++)
		contender.files[i] = read_file(list.lines[i], LARGEST_FILE);
	free(list.lines);
	contender.engine->boot(names.lines, names.count, numbers[1],
	    (unsigned)numbers[2],
	    strcmp(words[1], "search") ? lookup : BINARY_SEARCH);
	cold_round(&contender);
	return contender;
}

int
main(int argc, char **argv)
{
	static struct contender *contenders;
	static struct lines names;
	size_t count = (size_t)(argc - 5) / 3;
	unsigned long numbers[3];

	for (int i = 0; i < 3; i++) {
		if (argc < 8 || !parse_number(argv[1 + i], &numbers[i]))
			usage_error(usage, "give three numbers, and an engine");
	}
	memory = memset(ecalloc(MEMORY, 1), 1, MEMORY);
	ballast = ecalloc(MEMORY, 1);
	buffer = ecalloc(LARGEST_FILE, 1);
	names = read_lines(argv[4]);
	contenders = ecalloc(count, sizeof(*contenders));
	for (size_t i = 0; i < count; i++)
		contenders[i] = enter(argv + 5 + 3 * i, names, numbers);
	for (size_t round = 0; round < numbers[0]; round++) {
		for (size_t i = 0; i < count; i++)
			contenders[i].times[round] = cold_round(&contenders[i]);
	}
	for (size_t i = 0; i < count; i++)
		report(&contenders[i], numbers[0]);
	return finish_output();
}
