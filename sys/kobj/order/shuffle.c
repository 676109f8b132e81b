/*
 * A random order. Each section, each set and the block of sections that an
 * order file lists is one unit, and the units are dealt out evenly.
 */
#include "order.h"

/* A number below a bound, with each as likely as another. */
static uint32_t
random_below(const struct kld_shuffle *shuffle, uint32_t bound)
{
	uint32_t mask = bound - 1, number;

	for (unsigned shift = 1; shift < 32; shift *= 2)
		mask |= mask >> shift;
	do
		number = shuffle->random(shuffle->cookie) & mask;
	while (number >= bound);
	return number;
}

/* A set has a line's rank if any of its members has. */
static void
share_ranks(const struct kld_details *details, unsigned *ranks)
{
	for (uint32_t i = 1; i < details->section_count; i++) {
		unsigned *leader = &ranks[details->chunks[i].leader];

		if (ranks[i] != 0 && (*leader == 0 || ranks[i] < *leader))
			*leader = ranks[i];
	}
}

static bool
is_unit(const struct kld_details *details, const unsigned *ranks,
    uint32_t index)
{
	return kld_is_loaded(&details->chunks[index]) &&
	    details->chunks[index].leader == index && ranks[index] == 0;
}

/* The listed sections have ranks from 1 up to a last, and the others have 0. */
static bool
deal(struct kld_order *order, const struct kld_shuffle *shuffle, unsigned last)
{
	const struct kld_details *details = &order->object->details;
	unsigned *ranks = order->ranks;
	uint32_t *places = kld_alloc(order->context, &order->arena,
	    details->section_count, sizeof(*places));
	uint32_t units = 1;

	if (places == NULL)
		return false;
	/* The listed block is unit 0. Each new unit swaps with any so far. */
	places[0] = 0;
	for (uint32_t i = 1; i < details->section_count; i++) {
		if (is_unit(details, ranks, i)) {
			uint32_t other = random_below(shuffle, units + 1);

			places[units] = units;
			places[units++] = places[other];
			places[other] = units - 1;
		}
	}
	units = 1;
	for (uint32_t i = 1; i < details->section_count; i++) {
		if (is_unit(details, ranks, i)) {
			uint32_t place = places[units++];

			ranks[i] = place < places[0] ? place : place + last;
		} else if (details->chunks[i].leader == i) {
			ranks[i] += places[0];
		} else {
			ranks[i] = ranks[details->chunks[i].leader];
		}
	}
	return true;
}

int
kld_order_at_random(struct kld_object *object, const void *arg, unsigned *ranks)
{
	const struct kld_shuffle *shuffle = arg;
	struct kld_order order = { object, &object->context, shuffle->keep,
		ranks, .rest = 0 };
	bool dealt = order.file == NULL || kld_rank_listed(&order);

	if (dealt && order.count != 0)
		share_ranks(&object->details, ranks);
	dealt = dealt && deal(&order, shuffle, order.count);
	kld_release(order.context, &order.arena);
	return dealt ? 0 : order.context->error;
}
