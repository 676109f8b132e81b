/*
 * Match section names against all of an order file's globs at once.
 *
 * The globs form a trie of tokens: a byte, ?, * or a [class]. A name is read
 * once, while a list holds every state that it can have reached. Nothing is
 * tried twice, and a name pays only for the globs that it resembles. What
 * work a contrived file can still cause is counted against a limit.
 */
#include "order.h"

struct state {
	const unsigned char *token; /* that leads here from the parent */
	struct state *child, *sibling;
	struct state *next[2]; /* in the lists for even and for odd bytes */
	struct kld_line *line; /* the glob that ends here, if one does */
	unsigned length; /* of the token */
	unsigned section; /* for a star, the last one whose name reached it */
};

struct trie {
	struct kld_order *order;
	struct state *root, *unused;
	size_t steps, most_steps;
};

/* The length of a line that is a glob, or else 0. */
static size_t
glob_length(const struct kld_line *line)
{
	const char *p = line->node.name;
	bool wild = false;

	/* A line that has named something exactly is just that name. */
	if (line->outcome != KLD_UNMATCHED)
		return 0;
	for (; *p != '\0'; p++)
		wild |= *p == '*' || *p == '?' || *p == '[';
	return wild ? (size_t)(p - line->node.name) : 0;
}

static bool
is_negated(const unsigned char *class)
{
	return class[1] == '!' || class[1] == '^';
}

/* A ] may be a class's first member. A class that is left open gives 0. */
static unsigned
token_length(const unsigned char *token)
{
	if (*token != '[')
		return 1;
	for (unsigned first = 1U + is_negated(token), i = first;
	     token[i] != '\0'; i++) {
		if (token[i] == ']' && i != first)
			return i + 1;
	}
	return 0;
}

static bool
accepts(const struct state *state, unsigned char c)
{
	const unsigned char *p = state->token, *end = p + state->length - 1;
	bool negated;

	if (*p != '[')
		return *p == c || *p == '?';
	negated = is_negated(p);
	for (p += 1 + negated; p < end; p++) {
		unsigned char low = *p;

		if (p[1] == '-' && p + 2 < end)
			p += 2;
		if (low <= c && c <= *p)
			return !negated;
	}
	return negated;
}

static bool
spend(struct trie *trie, const struct state *state)
{
	trie->steps += state->length;
	return trie->steps <= trie->most_steps;
}

static bool
too_costly(const struct trie *trie, const struct state *state)
{
	const struct kld_order *order = trie->order;
	const struct kld_line *line = order->lines + order->count;

	while ((const unsigned char *)(--line)->node.name > state->token)
		continue;
	return KLD_FAIL(order->context, KLD_CAUSE_LIMIT, order->file->name,
	    "%s:%u: globs are past the limit of %u steps; use exact names",
	    order->file->name, line->number, (unsigned)trie->most_steps);
}

static bool
add_glob(struct trie *trie, struct kld_line *line)
{
	const unsigned char *token = (const void *)line->node.name;
	struct state *state = trie->root, **link;

	for (; *token != '\0'; token += state->length) {
		unsigned length = token_length(token);

		if (length == 0)
			return true;
		for (link = &state->child; (state = *link) != NULL;
		     link = &state->sibling) {
			if (!spend(trie, state))
				return too_costly(trie, state);
			if (state->length == length &&
			    __builtin_memcmp(state->token, token, length) == 0)
				break;
		}
		if (state == NULL) {
			state = *link = trie->unused++;
			state->token = token;
			state->length = length;
		}
	}
	state->line = line;
	return true;
}

static void
push(struct state **list, struct state *state, unsigned parity)
{
	state->next[parity] = *list;
	*list = state;
}

static void
note_match(struct kld_order *order, unsigned *best, struct kld_line *line)
{
	unsigned rank = kld_line_rank(order, line);

	line->outcome = KLD_MATCHED;
	if (*best == 0 || rank < *best)
		*best = rank;
}

/*
 * A state is never in a list twice: it has one parent, and a star, which also
 * leads to itself, is entered from that parent only once for each name.
 */
static bool
match(struct trie *trie, unsigned section, const char *name)
{
	struct state *now = NULL, *later, *state;
	unsigned best = 0;

	push(&now, trie->root, 0);
	for (unsigned odd = 0; now != NULL; now = later, odd ^= 1) {
		unsigned char c = (unsigned char)*name++;

		later = NULL;
		while ((state = now) != NULL) {
			now = state->next[odd];
			if (c == '\0' && state->line != NULL)
				note_match(trie->order, &best, state->line);
			if (c != '\0' && state->section == section) {
				if (!spend(trie, state))
					return too_costly(trie, state);
				push(&later, state, !odd);
			}
			for (state = state->child; state != NULL;
			     state = state->sibling) {
				if (!spend(trie, state))
					return too_costly(trie, state);
				if (*state->token != '*') {
					if (c != '\0' && accepts(state, c))
						push(&later, state, !odd);
				} else if (state->section != section) {
					state->section = section;
					push(&now, state, odd);
				}
			}
		}
	}
	if (trie->order->ranks[section] == 0)
		trie->order->ranks[section] = best;
	return true;
}

KLD_STAGE bool
kld_rank_by_globs(struct kld_order *order)
{
	struct trie trie = { .order = order,
		.most_steps = KLD_LIMIT(order->context, glob_steps,
		    GLOB_STEPS) };
	struct kld_section_info section;
	size_t tokens = 0;

	for (unsigned i = 0; i < order->count; i++)
		tokens += glob_length(&order->lines[i]);
	if (tokens == 0)
		return true;
	if (tokens > KLD_MAX_GLOB_BYTES)
		return KLD_FAIL(order->context, KLD_CAUSE_LIMIT,
		    order->file->name,
		    "%s: its globs are past the limit of %u bytes; "
		    "use exact names",
		    order->file->name, (unsigned)KLD_MAX_GLOB_BYTES);
	trie.root = kld_alloc_zeros(order->context, &order->arena, 1 + tokens,
	    sizeof(struct state));
	if (trie.root == NULL)
		return false;
	trie.unused = trie.root + 1;

	for (unsigned i = 0; i < order->count; i++) {
		if (glob_length(&order->lines[i]) != 0 &&
		    !add_glob(&trie, &order->lines[i]))
			return false;
	}
	for (unsigned i = 1; i < kld_section_count(order->object); i++) {
		if (kld_section(order->object, i, &section) &&
		    !match(&trie, i, section.name))
			return false;
	}
	return true;
}
