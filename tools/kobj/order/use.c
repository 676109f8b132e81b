/*
 * Estimate which parts of each hot function a cache will hold.
 *
 * A profile's offset lines say which parts run. Without them the relocations
 * give hints: the code around a call ran if the profile has that call, and
 * probably did not if it has none. The constants were fitted to exact counts.
 */
#include "lib/cli.h"
#include "cache.h"
#include "walk.h"

/* A hint's weight falls by this factor with each grain, until it is slight. */
#define FADE	       0.75
#define SLIGHT	       0.02
#define ENTRY_WEIGHT   3 /* of the hint that a function's start runs */
#define PRIOR_WEIGHT   0.5 /* of what is supposed before any hint */
#define HALF_RUN_BYTES 1000 /* code this far in is half as likely to run */

/* The caches have from 8 to 48 KiB, and each way is a page. */
static const unsigned cache_ways[] = { 2, 4, 8, 12 };

/* Code that runs gets this share of a cache. Partial lines take the rest. */
#define FILL 0.6

struct estimate {
	double chance; /* that the grain runs at all */
	double runs; /* if it does */
};

/* Sums over the hints, each by its weight. */
struct hints {
	double weight, chance, runs;
};

struct function {
	struct estimate *estimates; /* by grain; NULL unless it is a piece */
	struct hints *hints; /* likewise, and NULL if it was counted */
	size_t grains;
};

/* What a walk has run of a function. */
struct visit {
	unsigned steps, due; /* bytes are counted anew after due steps */
	double bytes;
};

static void
add_hint(struct hints *hints, double weight, struct estimate hint)
{
	hints->weight += weight;
	hints->chance += weight * hint.chance;
	hints->runs += weight * hint.chance * hint.runs;
}

static void
hint_around(const struct function *function, size_t grain, double weight,
    struct estimate hint)
{
	for (size_t distance = 0; weight > SLIGHT; distance++) {
		if (distance <= grain)
			add_hint(&function->hints[grain - distance], weight,
			    hint);
		if (distance != 0 && grain + distance < function->grains)
			add_hint(&function->hints[grain + distance], weight,
			    hint);
		weight *= FADE;
	}
}

static void
take_counts(const struct graph *graph, struct function *functions)
{
	for (size_t i = 0; i < graph->run_count; i++) {
		const struct run *run = &graph->runs[i];
		struct function *function = &functions[run->function];

		if (function->estimates == NULL)
			continue;
		function->estimates[run->offset / GRAIN_BYTES].chance = 1;
		function->estimates[run->offset / GRAIN_BYTES].runs +=
		    run->count;
		free(function->hints);
		function->hints = NULL;
	}
}

/* Of the sites of one call, one has run, and perhaps half of the rest. */
static void
take_sites(const struct graph *graph, const struct function *functions)
{
	const struct site *const sites = graph->sites;
	double *site_counts = ecalloc(graph->call_count, sizeof(*site_counts));
	const struct call *call;

	for (size_t i = 0; i < graph->site_count; i++) {
		call = find_call(graph, sites[i].caller, sites[i].callee);
		if (call != NULL)
			site_counts[call - graph->calls]++;
	}
	for (size_t i = 0; i < graph->site_count; i++) {
		struct estimate hint = { 0 };

		if (functions[sites[i].caller].hints == NULL)
			continue;
		call = find_call(graph, sites[i].caller, sites[i].callee);
		if (call != NULL) {
			double all = site_counts[call - graph->calls];
			double ran = (all + 1) / 2;

			hint = (struct estimate){ ran / all,
				call->count / ran };
		}
		hint_around(&functions[sites[i].caller],
		    sites[i].offset / GRAIN_BYTES, 1, hint);
	}
	free(site_counts);
}

/* Compilers put a function's likely paths first, and its rare ones last. */
static void
guess(const struct function *function, double calls)
{
	hint_around(function, 0, ENTRY_WEIGHT, (struct estimate){ 1, calls });
	for (size_t i = 0; i < function->grains; i++) {
		struct hints *hints = &function->hints[i];
		double prior = (1 - (double)i / (double)function->grains / 2) /
		    (1 + (double)i * GRAIN_BYTES / HALF_RUN_BYTES);

		add_hint(hints, PRIOR_WEIGHT,
		    (struct estimate){ prior, calls / 2 });
		function->estimates[i] =
		    (struct estimate){ hints->chance / hints->weight,
			    hints->runs / hints->chance };
	}
}

/* Code that is expected to run once in a part of the profile may yet not. */
static double
presence(const struct estimate *estimate, double part)
{
	const double runs = estimate->runs * part;

	return estimate->chance * runs / (runs + 0.5);
}

static double
bytes_present(const struct function *function, double part)
{
	double grains = 0;

	for (size_t i = 0; i < function->grains; i++)
		grains += presence(&function->estimates[i], part);
	return grains * GRAIN_BYTES;
}

/*
 * Walk until so many bytes have run. A function's progress is told by its steps
 * and not by the calls to it, since one call may run an interpreter's loop.
 */
static void
fill_cache(struct walker *walker, const struct function *functions,
    double bytes, struct visit *visits)
{
	for (int step = 0; step < MOST_STEPS && bytes > 0; step++) {
		const size_t at = walker->at;
		struct visit *visit = &visits[at];

		if (++visit->steps > visit->due) {
			visit->due = visit->steps + visit->steps / 2;
			bytes += visit->bytes;
			visit->bytes = bytes_present(&functions[at],
			    visit->steps / steps_of(walker, at));
			bytes -= visit->bytes;
		}
		walker_step(walker);
	}
}

/* A snapshot holds what a walk has run by the time that it fills the cache. */
static void
take_snapshot(struct walker *walker, const struct function *functions,
    const struct piece *pieces, size_t count, size_t shot)
{
	const struct graph *graph = walker->graph;
	const unsigned ways = cache_ways[shot % COUNT_OF(cache_ways)];
	const double weight = (double)FULL_USE * cache_ways[0] / ways;
	struct visit *visits = ecalloc(graph->function_count + 1,
	    sizeof(*visits));

	walker_start(walker, ((double)shot + 0.5) / SNAPSHOTS);
	fill_cache(walker, functions, FILL * ways * PAGE_BYTES, visits);
	for (const struct piece *p = pieces; p < pieces + count; p++) {
		const size_t at = index_of(graph, p->function);
		const struct estimate *estimates = functions[at].estimates;
		const double part = visits[at].steps / steps_of(walker, at);

		for (size_t i = 0; part != 0 && i < functions[at].grains; i++)
			p->grains[i].use[shot] = (uint8_t)(0.5 +
			    weight * presence(&estimates[i], part));
	}
	free(visits);
}

void
estimate_use(const struct graph *graph, struct piece *pieces, size_t count)
{
	struct function *functions = ecalloc(graph->function_count + 1,
	    sizeof(*functions));
	struct walker walker;

	for (struct piece *p = pieces; p < pieces + count; p++) {
		const size_t grains = grains_in(p->function->size);

		p->grains = ecalloc(grains, sizeof(struct grain));
		functions[index_of(graph, p->function)] =
		    (struct function){ ecalloc(grains, sizeof(struct estimate)),
			    ecalloc(grains, sizeof(struct hints)), grains };
	}
	take_counts(graph, functions);
	take_sites(graph, functions);
	for (size_t i = 0; i < graph->function_count; i++) {
		if (functions[i].hints != NULL)
			guess(&functions[i], graph->sections[i].heat);
	}
	walker_open(&walker, graph);
	for (size_t shot = 0; shot < SNAPSHOTS; shot++)
		take_snapshot(&walker, functions, pieces, count, shot);
	walker_close(&walker);
	for (size_t i = 0; i < graph->function_count; i++) {
		free(functions[i].estimates);
		free(functions[i].hints);
	}
	free(functions);
}
