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

/* This is 2^32 modulo the bound. An Alpha has no instruction that divides. */
static uint32_t
surplus(uint32_t bound)
{
	uint64_t rest = bound > 1;

	for (unsigned bit = 0; bit < 32; bit++)
		rest = 2 * rest >= bound ? 2 * rest - bound : 2 * rest;
	return (uint32_t)rest;
}

/*
 * Turn random bits into a number below a bound, and say whether that is fair.
 * Scaling nearly always is, but it needs a wide product. A narrow CPU may have
 * none, so it masks the bits.
 */
KLD_INLINE bool
reduce(uint32_t bits, uint32_t bound, uint32_t *number)
{
	uint32_t mask;

	if (sizeof(kld_addr_t) == sizeof(uint64_t)) {
		uint64_t product = (uint64_t)bits * bound;

		*number = (uint32_t)(product >> 32);
		return (uint32_t)product >= bound ||
		    (uint32_t)product >= surplus(bound);
	}
	mask = bound - 1;
	for (unsigned shift = 1; shift < 32; shift *= 2)
		mask |= mask >> shift;
	*number = bits & mask;
	return *number < bound;
}

/* Each new card changes places with any so far, itself included. */
KLD_INLINE void
insert(struct deck *deck, uint32_t card)
{
	const struct kld_shuffle *shuffle = deck->shuffle;
	uint32_t other, tries = 0;

	while (!reduce(shuffle->random(shuffle->cookie), deck->count + 1,
	    &other)) {
		other = deck->count;
		if (++tries == MOST_TRIES)
			break;
	}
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
	const struct kld_details *details = order->object->details;
	const struct kld_chunk *chunks = details->chunks;
	const uint32_t common = details->section_count;
	unsigned *ranks = order->ranks;
	uint32_t block;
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
			insert(&deck, i);
	}
	for (block = 0; order->count != 0 && deck.cards[block] != 0; block++)
		continue;
	for (uint32_t i = 1; order->count != 0 && i < common; i++)
		ranks[i] += block;
	for (uint32_t i = 0; i < block; i++)
		ranks[deck.cards[i]] = i;
	for (uint32_t i = block, listed = order->count; i < deck.count; i++)
		ranks[deck.cards[i]] = i + listed;
	for (uint32_t i = 1; has_followers && i < common; i++)
		ranks[i] = ranks[chunks[i].leader];
}

/* A variable keeps as much alignment as its first place happened to give it. */
static void
deal_commons(const struct kld_details *details, struct deck deck)
{
	const uint32_t common = details->section_count;
	struct kld_symbol *all =
	    (struct kld_symbol *)(uintptr_t)details->bindings.symbols.all;
	uint32_t end = 0;

	for (uint32_t i = 1; i < details->bindings.symbols.count; i++) {
		if (all[i].section == common)
			insert(&deck, i);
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
	const struct kld_details *details = order->object->details;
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
	const struct kld_details *details = order->object->details;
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
