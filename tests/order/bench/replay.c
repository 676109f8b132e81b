/*
 * Replay a trace with a module's sections moved, and print the misses of each
 * of the caches below: the mean over so many placements of the module, spread
 * evenly over the sets. The caches evict the line that was least recently used.
 *
 * usage: replay TRACE PLACEMENTS <MOVES
 *
 * A move is a section's traced address, its size and its new address. They
 * come by traced address. Code that none covers stays where it was.
 */
#include "lib/cli.h"
#include "lib/file.h"
#include "trace.h"

#define MOST_SETS 64
#define MOST_WAYS 32
#define WAY_BYTES 4096
#define MOVED	  0x40000000U /* is added to each new address */

/* Caches that differ only in their ways are simulated together. */
static const struct family {
	unsigned sets, line_shift;
	unsigned ways[5]; /* rising, and then 0 */
} families[] = {
	{ 64, 6, { 2, 4, 8, 12 } },
	{ 16, 5, { 32 } },
};

/* How far each traced byte moves. */
static uint32_t *
read_moves(uint32_t limit)
{
	uint32_t *distances = ecalloc(limit, sizeof(*distances));
	char line[256], *next;

	while (fgets(line, sizeof(line), stdin) != NULL) {
		uint32_t from = (uint32_t)strtoul(line, &next, 0);
		uint32_t size = (uint32_t)strtoul(next, &next, 0);
		uint32_t to = (uint32_t)strtoul(next, &next, 0);

		for (uint32_t at = from; at < from + size && at < limit; at++)
			distances[at] = MOVED + to - from;
	}
	return distances;
}

/* Put a line first in its set, and return how far back it was. */
static inline unsigned
touch(uint32_t *set, unsigned ways, uint32_t line)
{
	uint32_t displaced = line;
	unsigned depth = 0;

	for (; depth < ways; depth++) {
		uint32_t held = set[depth];

		set[depth] = displaced;
		if (held == line)
			break;
		displaced = held;
	}
	return depth;
}

static void
simulate(const struct family *family, const struct stretch *trace, size_t count,
    unsigned placements)
{
	uint64_t at_depth[MOST_WAYS + 1] = { 0 };
	const unsigned shift = family->line_shift;
	unsigned deepest = 0;

	for (const unsigned *ways = family->ways; *ways != 0; ways++)
		deepest = *ways;
	for (unsigned i = 0; i < placements; i++) {
		uint32_t cache[MOST_SETS][MOST_WAYS] = { 0 };
		/* An odd step also visits each set of a smaller way. */
		uint32_t slide = i * (WAY_BYTES / placements >> shift | 1);

		for (const struct stretch *s = trace; s < trace + count; s++) {
			uint32_t by = s->start >= MOVED ? slide : 0;

			for (uint32_t line = (s->start >> shift) + by;
			     line <= ((s->end - 1) >> shift) + by; line++)
				at_depth[touch(cache[line & (family->sets - 1)],
				    deepest, line)]++;
		}
	}
	for (const unsigned *ways = family->ways; *ways != 0; ways++) {
		uint64_t misses = 0;

		for (unsigned depth = *ways; depth <= deepest; depth++)
			misses += at_depth[depth];
		printf("%u,%u,%u %.0f\n", *ways * family->sets << shift, *ways,
		    1U << shift, (double)misses / placements);
	}
}

int
main(int argc, char **argv)
{
	unsigned long placements;
	struct stretch *trace;
	struct file file;
	uint32_t *distances, limit = 0;
	size_t count;

	if (argc != 3 || !parse_number(argv[2], &placements) || placements == 0)
		errx(2, "usage: replay TRACE PLACEMENTS <MOVES");
	file = read_file(argv[1], 1UL << 30);
	trace = (void *)file.bytes;
	count = file.size / sizeof(*trace);
	for (size_t i = 0; i < count; i++)
		limit = trace[i].end > limit ? trace[i].end : limit;
	distances = read_moves(limit);
	for (size_t i = 0; i < count; i++) {
		trace[i].end += distances[trace[i].start];
		trace[i].start += distances[trace[i].start];
	}
	for (size_t i = 0; i < COUNT_OF(families); i++)
		simulate(&families[i], trace, count, (unsigned)placements);
	free(distances);
	free(file.bytes);
	return finish_output();
}
