/*
 * Fit an order to the instruction cache.
 *
 * Text starts on a page, and one way of a first-level cache is commonly a page
 * too, so an order decides which code shares a line and which lines compete
 * for a set. A set's load is the number of its lines expected to be in use.
 * Functions trade places with their near neighbours wherever that leaves fewer
 * lines in use, or loads the sets more evenly.
 */
#include "lib/cli.h"
#include "cache.h"

enum { SETS = PAGE_BYTES / LINE_BYTES };

#define WINDOW 9 /* neighbours that are permuted together */
#define PASSES 3

/* Only so much, the hottest, is fitted: the rest can stay in no cache. */
#define MOST_BYTES  (1UL << 20)
#define MOST_PIECES 4096

/* MOST_BYTES keeps a load within 16 bits. */
struct caches {
	uint16_t load[SETS][SNAPSHOTS];
};

/* A line is in use as much as its busiest grain is. */
static void
add_grain(struct grain *restrict line, const struct grain *restrict grain)
{
	for (size_t i = 0; i < SNAPSHOTS; i++)
		line->use[i] = grain->use[i] > line->use[i] ? grain->use[i] :
							      line->use[i];
}

static void
add_line(uint16_t *restrict load, int sign, const struct grain *restrict line)
{
	for (size_t i = 0; i < SNAPSHOTS; i++)
		load[i] = (uint16_t)(load[i] + sign * line->use[i]);
}

/* Add or subtract the load of pieces that are laid out from an offset. */
static void
apply(struct caches *caches, int sign, const struct piece *pieces, size_t count,
    uint64_t end)
{
	struct grain line = { 0 };
	uint64_t number = 0;

	for (const struct piece *p = pieces; p < pieces + count; p++) {
		uint64_t middle = place(p->function, &end) + GRAIN_BYTES / 2;
		const size_t grains = grain_count(p->function);

		for (size_t i = 0; i < grains; i++, middle += GRAIN_BYTES) {
			if (middle / LINE_BYTES != number) {
				add_line(caches->load[number % SETS], sign,
				    &line);
				number = middle / LINE_BYTES;
				line = (struct grain){ 0 };
			}
			add_grain(&line, &p->grains[i]);
		}
	}
	add_line(caches->load[number % SETS], sign, &line);
}

/* The mean of the squared loads and the square of the mean, by the way. */
static double
cost_with(struct caches caches, const struct piece *pieces, size_t count,
    uint64_t offset)
{
	float sums[SNAPSHOTS] = { 0 }, squares[SNAPSHOTS] = { 0 };
	double cost = 0;

	apply(&caches, 1, pieces, count, offset);
	for (size_t set = 0; set < SETS; set++) {
		for (size_t i = 0; i < SNAPSHOTS; i++) {
			const float load = caches.load[set][i];

			sums[i] += load;
			squares[i] += load * load;
		}
	}
	for (size_t i = 0; i < SNAPSHOTS; i++)
		cost += ((double)squares[i] * (int)SETS +
			    (double)sums[i] * sums[i]) /
		    (ways_of(i) * ways_of(i));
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
improve_window(struct caches *caches, struct piece *pieces, size_t count,
    uint64_t offset)
{
	double best;

	apply(caches, -1, pieces, count, offset);
	best = cost_with(*caches, pieces, count, offset);
	for (size_t try = 2; try < 2 * count; try++) {
		size_t from = try % 2 == 0 ? 0 : try / 2, to = try / 2 - from;
		double cost;

		move(pieces, from, to);
		cost = cost_with(*caches, pieces, count, offset);
		if (cost < best)
			best = cost;
		else
			move(pieces, to, from);
	}
	apply(caches, 1, pieces, count, offset);
}

static void
improve(struct piece *pieces, size_t count)
{
	struct caches caches = { 0 };
	uint64_t offset = 0;

	apply(&caches, 1, pieces, count, 0);
	for (size_t i = 0; i < count; i++) {
		improve_window(&caches, pieces + i,
		    count - i < WINDOW ? count - i : WINDOW, offset);
		place(pieces[i].function, &offset);
	}
}

void
spread_over_cache(const struct graph *graph, struct order *order)
{
	struct piece *pieces = ecalloc(order->count, sizeof(*pieces));
	uint64_t end = 0;
	size_t count;

	for (count = 0; count < order->count; count++) {
		place(order->sections[count], &end);
		if (end > MOST_BYTES || count == MOST_PIECES)
			break;
		pieces[count].function = order->sections[count];
	}
	estimate_use(graph, pieces, count);
	for (int pass = 0; pass < PASSES; pass++)
		improve(pieces, count);
	for (size_t i = 0; i < count; i++) {
		order->sections[i] = pieces[i].function;
		free(pieces[i].grains);
	}
	free(pieces);
}
