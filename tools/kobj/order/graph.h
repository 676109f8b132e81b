/* A module's call graph, and the orders that are computed from it. */
#ifndef ORDER_GRAPH_H
#define ORDER_GRAPH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PAGE_BYTES 4096
#define LINE_BYTES 64

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Each kind of section has a segment of its own. DATA includes bss. */
enum kind { CODE, RODATA, DATA, KINDS };

/* What an order can move: as a rule, one function or one variable. */
struct section {
	char *line; /* that selects it in an order file, if it is hot */
	const char *name;
	const char *symbol; /* the chief one, or "" */
	size_t entry_count; /* its functions or variables */
	enum kind kind;
	uint64_t size, alignment;
	double calls; /* to it */
	double heat; /* 0 if it is cold */
	const struct section *user; /* of data: the hottest function to refer */
};

struct call {
	size_t caller, callee;
	double count;
};

/* The code at an offset in a function ran so many times. */
struct run {
	size_t function;
	uint64_t offset;
	double count;
};

/* A call instruction, whether or not it ran. */
struct site {
	uint32_t caller, callee, offset;
};

struct graph {
	struct section *sections; /* by kind, and then in input order */
	size_t section_count, function_count;
	struct call *calls;
	size_t call_count, call_room;
	struct run *runs;
	size_t run_count, run_room;
	struct site *sites; /* in hot functions */
	size_t site_count, site_room;
	bool measured; /* counts come from a run, not from call sites */
};

/* The hot sections, by kind. */
struct order {
	const struct section **sections;
	size_t count;
};

/* An array of so many items, grown if that leaves no room for another. */
void *with_room(void *, size_t count, size_t *room, size_t item_size);

/* Add calls between two functions, and leave their heats be. */
void graph_connect(struct graph *, const struct section *caller,
    const struct section *callee, double count);
/* Either party may be NULL, for code outside the module. */
void graph_add_call(struct graph *, struct section *caller,
    struct section *callee, double count);
void graph_add_run(struct graph *, struct section *, uint64_t offset,
    double count);
void graph_add_site(struct graph *, const struct section *caller,
    const struct section *callee, uint64_t offset);

/* Leave one call for each pair of hot functions, sorted by caller. */
void merge_calls(struct graph *);

/* A call among the merged, or NULL. */
const struct call *find_call(const struct graph *, size_t caller,
    size_t callee);

uint64_t hot_bytes(const struct graph *, enum kind);

/* How hard to search, for each function: in trades tried and lines weighed. */
#define FULL_EFFORT 30000

/* The caller frees the order's array. */
struct order compute_order(struct graph *, size_t effort);

/* Let neighbours trade places, so that they suit an instruction cache. */
void spread_over_cache(const struct graph *, struct order *, size_t effort);

static inline size_t
index_of(const struct graph *graph, const struct section *section)
{
	return (size_t)(section - graph->sections);
}

/* Where a section goes if the one before it ends at *end, which moves on. */
static inline uint64_t
place(const struct section *section, uint64_t *end)
{
	uint64_t start = (*end + section->alignment - 1) & -section->alignment;

	*end = start + section->size;
	return start;
}

#endif
