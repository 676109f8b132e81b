/*
 * Fit an order to the instruction cache.
 *
 * Text starts on a page, and one way of a first-level cache is commonly a page
 * too, so an order decides which code shares a line and which lines compete
 * for a set. The cost of an order is the sum of the sets' squared loads, which
 * is least when few lines are in use and the sets share them evenly. Lesser
 * terms favour few lines of half the size, and full pages for the TLB's sake.
 *
 * The search trades runs of nearby functions at random, in ways that leave all
 * others in place. A trade is kept if it adds no more to the cost than a
 * threshold, which falls to zero: Dueck and Scheuer's threshold accepting.
 */
#include "lib/cli.h"
#include "cache.h"

enum { SETS = PAGE_BYTES / LINE_BYTES, LINE_GRAINS = LINE_BYTES / GRAIN_BYTES };

/* Only so much, the hottest, is fitted: the rest can stay in no cache. */
#define MOST_BYTES  (512 * 1024UL)
#define MOST_PIECES 4096

/* A run has so many pieces at most, and its partner starts within REACH. */
#define MOST_RUN 3
#define REACH	 32

/* The search ends after this effort, however many pieces there are. */
#define MOST_EFFORT 12000000

/* A trade may at first cost as much as a few lines that are in one snapshot. */
#define FIRST_THRESHOLD (4.0 * FULL_USE * FULL_USE)

/* What a page's squared load takes off the cost, where a set's adds 1. */
#define PAGE_WEIGHT 0.04

/* The use of some grains together. MOST_BYTES keeps twice that in range. */
struct load {
	int16_t use[SNAPSHOTS];
};

struct line {
	struct load on_set; /* that of its busiest grain */
	struct load on_page; /* half the sum, so that it pays to be dense */
	int halves; /* their whole use; a StrongARM's lines are that short */
};

struct fit {
	struct piece *pieces; /* the last one never moves */
	size_t count;
	const struct grain **grains; /* by address */
	struct line *lines; /* likewise */
	struct load sets[SETS], pages[MOST_BYTES / PAGE_BYTES];
	size_t effort;
	unsigned short random[3];
};

/* The pieces from a up to b change places with those from c up to d. */
struct trade {
	size_t a, b, c, d;
};

static const struct grain unused;

static uint8_t
larger(uint8_t a, uint8_t b)
{
	return a > b ? a : b;
}

static void
join_grains(struct line *restrict line, const struct grain *const *grains)
{
	const uint8_t *a = grains[0]->use, *b = grains[1]->use;
	const uint8_t *c = grains[2]->use, *d = grains[3]->use;
	uint16_t halves = 0;

	for (size_t i = 0; i < SNAPSHOTS; i++) {
		uint8_t low = larger(a[i], b[i]), high = larger(c[i], d[i]);

		line->on_set.use[i] = larger(low, high);
		line->on_page.use[i] =
		    (uint8_t)(((uint8_t)(a[i] + b[i]) + (uint8_t)(c[i] + d[i]) +
				  1) >>
			1);
		halves = (uint16_t)(halves + (uint8_t)(low + high));
	}
	line->halves = halves;
}

/* Replace part of a load, and return the change in the sum of its squares. */
static int
replace(struct load *restrict load, struct load *restrict old,
    const struct load *restrict new)
{
	int change = 0;

	for (size_t i = 0; i < SNAPSHOTS; i++) {
		int16_t step = (int16_t)(new->use[i] - old->use[i]);
		int16_t before = load->use[i], after = (int16_t)(before + step);

		change += step * (int16_t)(before + after);
		load->use[i] = after;
		old->use[i] = new->use[i];
	}
	return change;
}

/* Bring a line up to date, and return the change in cost. */
static double
weigh_line(struct fit *fit, size_t number)
{
	struct line *old = &fit->lines[number], new;
	int set, page, halves;

	join_grains(&new, &fit->grains[number * LINE_GRAINS]);
	set = replace(&fit->sets[number % SETS], &old->on_set, &new.on_set);
	page = replace(&fit->pages[number / SETS], &old->on_page, &new.on_page);
	halves = new.halves - old->halves;
	old->halves = new.halves;
	return set + FULL_USE * halves - PAGE_WEIGHT * page;
}

static uint64_t
end_before(const struct fit *fit, size_t index)
{
	const struct piece *piece = &fit->pieces[index];

	return index != 0 ? piece[-1].start + piece[-1].function->size : 0;
}

/* Weigh the pieces from first up to last, and return the change in cost. */
static double
weigh_run(struct fit *fit, size_t first, size_t last)
{
	size_t at = grains_in(end_before(fit, first)), line = at / LINE_GRAINS;
	double change = 0;

	for (size_t i = first; i < last; i++) {
		const struct grain *grain = fit->pieces[i].grains;

		while (at < grains_in(fit->pieces[i].start))
			fit->grains[at++] = &unused;
		for (size_t end = grains_in(end_before(fit, i + 1)); at < end;)
			fit->grains[at++] = grain++;
	}
	while (last < fit->count && at < grains_in(fit->pieces[last].start))
		fit->grains[at++] = &unused;
	for (; line * LINE_GRAINS < at; line++, fit->effort++)
		change += weigh_line(fit, line);
	return change;
}

static double
weigh_trade(struct fit *fit, const struct trade *trade)
{
	double change = weigh_run(fit, trade->a, trade->b);

	return change + weigh_run(fit, trade->c, trade->d);
}

static void
reverse(struct piece *pieces, size_t first, size_t last)
{
	for (; first + 1 < last; first++, last--) {
		struct piece piece = pieces[first];

		pieces[first] = pieces[last - 1];
		pieces[last - 1] = piece;
	}
}

/* Make a trade, which becomes its inverse. False if any other piece moves. */
static bool
make_trade(struct fit *fit, struct trade *t)
{
	uint64_t end = end_before(fit, t->a);
	bool steady = true;

	reverse(fit->pieces, t->a, t->b);
	reverse(fit->pieces, t->b, t->c);
	reverse(fit->pieces, t->c, t->d);
	reverse(fit->pieces, t->a, t->d);
	*t = (struct trade){ t->a, t->a + t->d - t->c, t->a + t->d - t->b,
		t->d };
	for (size_t i = t->a; i <= t->d; i++) {
		uint64_t start = place(fit->pieces[i].function, &end);

		if (i == t->d || (i >= t->b && i < t->c))
			steady &= start == fit->pieces[i].start;
		fit->pieces[i].start = start;
	}
	return steady;
}

static size_t
below(struct fit *fit, size_t limit)
{
	return (size_t)nrand48(fit->random) % limit;
}

static uint64_t
bytes_of_run(const struct fit *fit, size_t first, size_t last)
{
	return fit->pieces[last].start - fit->pieces[first].start;
}

/* A run's partner is the next run, or one further on that is just as long. */
static bool
choose_trade(struct fit *fit, struct trade *t)
{
	t->a = below(fit, fit->count);
	t->b = t->c = t->a + 1 + below(fit, MOST_RUN);
	if (below(fit, 2) == 0) {
		t->d = t->c + 1 + below(fit, MOST_RUN);
		return t->d < fit->count;
	}
	t->c = t->d = t->b + below(fit, REACH);
	while (t->d < fit->count && t->d < t->b + REACH + MOST_RUN) {
		uint64_t bytes = bytes_of_run(fit, t->c, t->d);

		if (bytes == bytes_of_run(fit, t->a, t->b))
			return true;
		if (bytes < bytes_of_run(fit, t->a, t->b))
			t->d++;
		else
			t->c++;
	}
	return false;
}

static void
try_trade(struct fit *fit, struct trade *trade, double threshold)
{
	if (!make_trade(fit, trade)) {
		make_trade(fit, trade);
	} else if (weigh_trade(fit, trade) >= threshold) {
		make_trade(fit, trade);
		weigh_trade(fit, trade);
	}
}

static void
search(struct fit *fit, size_t effort)
{
	const size_t lines = end_before(fit, fit->count) / LINE_BYTES + 1;
	struct trade trade;

	effort = effort < MOST_EFFORT ? effort : MOST_EFFORT;
	fit->lines = ecalloc(lines, sizeof(*fit->lines));
	fit->grains = ecalloc(lines * LINE_GRAINS, sizeof(struct grain *));
	for (size_t i = 0; i < lines * LINE_GRAINS; i++)
		fit->grains[i] = &unused;
	weigh_run(fit, 0, fit->count);
	for (; fit->effort < effort; fit->effort++) {
		double left = 1 - (double)fit->effort / (double)effort;

		if (choose_trade(fit, &trade))
			try_trade(fit, &trade, FIRST_THRESHOLD * left * left);
	}
	free(fit->grains);
	free(fit->lines);
}

void
spread_over_cache(const struct graph *graph, struct order *order, size_t effort)
{
	struct fit fit = { 0 };
	uint64_t end = 0;

	fit.pieces = ecalloc(order->count, sizeof(*fit.pieces));
	while (fit.count < order->count && fit.count < MOST_PIECES) {
		const struct section *function = order->sections[fit.count];
		uint64_t start = place(function, &end);

		if (end > MOST_BYTES)
			break;
		fit.pieces[fit.count++] = (struct piece){ .function = function,
			.start = start };
	}
	estimate_use(graph, fit.pieces, fit.count);
	search(&fit, effort * fit.count);
	for (size_t i = 0; i < fit.count; i++) {
		order->sections[i] = fit.pieces[i].function;
		free(fit.pieces[i].grains);
	}
	free(fit.pieces);
}
