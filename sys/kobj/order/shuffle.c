/*
 * A random order. Each section, each set and the block of sections that an
 * order file lists is one unit, and every order of the units is equally likely.
 * COMMON variables form one section, and are shuffled within it too.
 */
#include "order.h"

/* Each try fails less than half the time, unless the source is stuck. */
#define MOST_TRIES 64U

struct deck {
	const struct kld_shuffle *shuffle;
	uint32_t *cards; /* the indices of sections, or of symbols */
	uint32_t count;
};

/* The mask is the least run of ones that covers the limit. */
KLD_INLINE uint32_t
random_up_to(const struct kld_shuffle *shuffle, uint32_t limit, uint32_t mask)
{
	for (unsigned tries = 0; tries < MOST_TRIES; tries++) {
		uint32_t number = shuffle->random(shuffle->cookie) & mask;

		if (number <= limit)
			return number;
	}
	return limit;
}

/* Each new card changes places with any so far, itself included. */
KLD_INLINE void
insert(struct deck *deck, uint32_t card, uint32_t *mask)
{
	uint32_t other;

	*mask |= deck->count;
	other = random_up_to(deck->shuffle, deck->count, *mask);
	deck->cards[deck->count] = card;
	deck->cards[deck->count++] = deck->cards[other];
	deck->cards[other] = card;
}

/* A set has a line's rank if any of its members has. */
static void
rank_leaders(const struct kld_details *details, unsigned *ranks)
{
	for (uint32_t i = 1; i < details->section_count; i++) {
		unsigned *leader = &ranks[details->chunks[i].leader];

		if (ranks[i] != 0 && (*leader == 0 || ranks[i] < *leader))
			*leader = ranks[i];
	}
}

/* Until now the listed sections have ranks from 1, and the others have 0. */
static void
deal_sections(const struct kld_order *order, struct deck deck)
{
	const struct kld_details *details = &order->object->details;
	const struct kld_chunk *chunks = details->chunks;
	const uint32_t common = details->section_count;
	unsigned *ranks = order->ranks, rank = 0;
	uint32_t mask = 0, block = 0;
	bool has_followers = order->count != 0;

	/* Section 0 stands for the listed block. */
	deck.cards[deck.count++] = 0;
	ranks[common] = 0;
	for (uint32_t i = 1; i <= common; i++) {
		if (!kld_is_loaded(&chunks[i]))
			continue;
		if (chunks[i].leader != i)
			has_followers = true;
		else if (ranks[i] == 0)
			insert(&deck, i, &mask);
	}
	while (deck.cards[block] != 0)
		block++;
	for (uint32_t i = 1; order->count != 0 && i < common; i++)
		ranks[i] += block;
	for (uint32_t i = 0; i < deck.count; i++) {
		ranks[deck.cards[i]] = rank++;
		if (i == block)
			rank += order->count;
	}
	for (uint32_t i = 1; has_followers && i < common; i++)
		ranks[i] = ranks[chunks[i].leader];
}

/* A variable keeps as much alignment as its first place happened to give it. */
static void
deal_commons(const struct kld_details *details, struct deck deck)
{
	const uint32_t common = details->section_count;
	struct kld_symbol *all =
	    (struct kld_symbol *)details->bindings.symbols.all;
	uint32_t mask = 0, end = 0;

	for (uint32_t i = 1; i < details->bindings.symbols.count; i++) {
		if (all[i].section == common)
			insert(&deck, i, &mask);
	}
	for (uint32_t i = 0; i < deck.count && end <= KLD_CEILING; i++) {
		struct kld_symbol *symbol = &all[deck.cards[i]];
		uint32_t bits = (uint32_t)symbol->value | details->common_align;
		uint32_t align = bits & -bits;

		symbol->value = (end + align - 1) & ~(align - 1);
		end = (uint32_t)symbol->value + symbol->size;
	}
	details->chunks[common].size = end;
}

/* Compilers put all functions in .text unless they are told otherwise. */
static void
warn_of_one_text(const struct kld_order *order)
{
	const struct kld_details *details = &order->object->details;
	const struct kld_chunk *chunk = details->chunks;
	const struct kld_chunk *end = chunk + details->section_count;
	uint32_t left;

	while (chunk != end && chunk->segment != KLD_TEXT)
		chunk++;
	if (chunk == end || (left = chunk->size) == 0 ||
	    __builtin_strcmp(details->section_names + chunk->name, ".text") !=
		0)
		return;
	while (++chunk != end) {
		if (chunk->segment != KLD_TEXT)
			continue;
		if (chunk->size >= left)
			return;
		left -= chunk->size;
	}
	kld_print(order->context->port,
	    "%s: warning: most of its code is in one .text, which moves as a "
	    "whole; compile with -ffunction-sections -fdata-sections\n",
	    order->context->name);
}

static bool
shuffle_all(struct kld_order *order, const struct kld_shuffle *shuffle)
{
	const struct kld_details *details = &order->object->details;
	bool has_commons = kld_is_loaded(
	    &details->chunks[details->section_count]);
	struct deck deck = { shuffle, NULL, 0 };

	if (order->file != NULL && !kld_rank_listed(order))
		return false;
	deck.cards = kld_alloc(order->context, &order->arena,
	    details->section_count + 1 +
		(has_commons ? details->bindings.symbols.count : 0),
	    sizeof(*deck.cards));
	if (deck.cards == NULL)
		return false;
	if (order->count != 0)
		rank_leaders(details, order->ranks);
	deal_sections(order, deck);
	if (has_commons)
		deal_commons(details, deck);
	if (KLD_CONFIG_MESSAGES)
		warn_of_one_text(order);
	return true;
}

int
kld_order_at_random(struct kld_object *object, const void *arg, unsigned *ranks)
{
	const struct kld_shuffle *shuffle = arg;
	struct kld_order order = { object, &object->context, shuffle->keep,
		ranks, .rest = 0 };
	bool shuffled = shuffle_all(&order, shuffle);

	kld_release(order.context, &order.arena);
	return shuffled ? 0 : order.context->error;
}
