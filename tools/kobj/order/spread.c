/*
 * Fit an order to the instruction cache.
 *
 * Text starts on a page, and one way of a first-level cache is commonly a page
 * too, so an order decides which code shares a line and which lines compete
 * for a set. A set's load is the number of its lines expected to be in use.
 * Functions trade places with their near neighbours wherever that lowers the
 * sum of the squared loads, which rewards both fewer lines and even sets.
 */
#include "lib/cli.h"
#include "graph.h"

#define SETS   (PAGE_BYTES / LINE_BYTES)
#define WINDOW 9 /* neighbours that are permuted together */
#define PASSES 3

/* Only this much, the hottest, is fitted: the rest can stay in no cache. */
#define MOST_BYTES     (1UL << 20)
/* Code that takes this share of all calls is in use half of the time. */
#define HALF_USE_SHARE 0.002
/* Lacking counts, suppose that half of the calls get this far in. */
#define HALF_RUN_BYTES 1000
#define ALWAYS	       UINT8_MAX

struct piece {
	const struct function *function;
	uint8_t *use; /* each grain's chance to be in use, out of ALWAYS */
};

struct cache {
	int64_t load[SETS];
};

static uint8_t *
estimate_use(const struct function *function, double half_use)
{
	uint8_t *use = ecalloc(grain_count(function), sizeof(*use));

	for (size_t i = 0; i < grain_count(function); i++) {
		/* A loop fetches its lines once, however often it turns. */
		double runs = function->runs != NULL &&
			function->runs[i] < function->heat ?
		    function->runs[i] :
		    function->heat;
		double chance = runs / (runs + half_use);

		if (function->runs == NULL)
			chance /= 1 + (double)i * GRAIN_BYTES / HALF_RUN_BYTES;
		use[i] = (uint8_t)(chance * ALWAYS);
	}
	return use;
}

/* Add or subtract the load of pieces that are laid out from an offset. */
static void
apply(struct cache *cache, int sign, const struct piece *pieces, size_t count,
    uint64_t end)
{
	uint64_t line = 0;
	int line_use = 0;

	for (const struct piece *p = pieces; p < pieces + count; p++) {
		uint64_t middle = place(p->function, &end) + GRAIN_BYTES / 2;
		uint64_t grains = grain_count(p->function);

		for (size_t i = 0; i < grains; i++, middle += GRAIN_BYTES) {
			if (middle / LINE_BYTES != line) {
				line = middle / LINE_BYTES;
				line_use = 0;
			}
			if (p->use[i] > line_use) {
				cache->load[line % SETS] += (int64_t)sign *
				    (p->use[i] - line_use);
				line_use = p->use[i];
			}
		}
	}
}

static int64_t
cost_with(struct cache cache, const struct piece *pieces, size_t count,
    uint64_t offset)
{
	int64_t cost = 0;

	apply(&cache, 1, pieces, count, offset);
	for (size_t set = 0; set < SETS; set++)
		cost += cache.load[set] * cache.load[set];
	return cost;
}

static void
move(struct piece *pieces, size_t from, size_t to)
{
	struct piece piece = pieces[from];

	for (; from < to; from++)
		pieces[from] = pieces[from + 1];
	for (; from > to; from--)
		pieces[from] = pieces[from - 1];
	pieces[to] = piece;
}

/* Try the first piece in each other place, and each other piece first. */
static void
improve_window(struct cache *cache, struct piece *pieces, size_t count,
    uint64_t offset)
{
	int64_t best;

	apply(cache, -1, pieces, count, offset);
	best = cost_with(*cache, pieces, count, offset);
	for (size_t try = 2; try < 2 * count; try++) {
		size_t from = try % 2 == 0 ? 0 : try / 2, to = try / 2 - from;
		int64_t cost;

		move(pieces, from, to);
		cost = cost_with(*cache, pieces, count, offset);
		if (cost < best)
			best = cost;
		else
			move(pieces, to, from);
	}
	apply(cache, 1, pieces, count, offset);
}

static void
improve(struct piece *pieces, size_t count)
{
	struct cache cache = { 0 };
	uint64_t offset = 0;

	apply(&cache, 1, pieces, count, 0);
	for (size_t i = 0; i < count; i++) {
		improve_window(&cache, pieces + i,
		    count - i < WINDOW ? count - i : WINDOW, offset);
		place(pieces[i].function, &offset);
	}
}

void
spread_over_cache(struct order *order)
{
	struct piece *pieces = ecalloc(order->hot_count, sizeof(*pieces));
	double all_calls = 0;
	uint64_t end = 0;
	size_t count;

	for (size_t i = 0; i < order->hot_count; i++)
		all_calls += order->functions[i]->heat;
	for (count = 0; count < order->hot_count; count++) {
		const struct function *function = order->functions[count];

		place(function, &end);
		if (end > MOST_BYTES)
			break;
		pieces[count].function = function;
		pieces[count].use = estimate_use(function,
		    all_calls * HALF_USE_SHARE);
	}
	for (int pass = 0; pass < PASSES; pass++)
		improve(pieces, count);
	for (size_t i = 0; i < count; i++) {
		order->functions[i] = pieces[i].function;
		free(pieces[i].use);
	}
	free(pieces);
}
