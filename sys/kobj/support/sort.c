/* A radix sort: linear, stable, and light on the stack. */
#include "sort.h"

#define DIGIT_BITS 4U
#define DIGITS	   (1U << DIGIT_BITS)

static void
sort_by_digit(struct kld_keyed *to, const struct kld_keyed *from, size_t count,
    unsigned shift)
{
	uint32_t next[DIGITS] = { 0 }, start = 0;

	for (size_t i = 0; i < count; i++)
		next[(from[i].key >> shift) % DIGITS]++;
	for (unsigned digit = 0; digit < DIGITS; digit++) {
		uint32_t size = next[digit];

		next[digit] = start;
		start += size;
	}
	for (size_t i = 0; i < count; i++)
		to[next[(from[i].key >> shift) % DIGITS]++] = from[i];
}

void
kld_sort_using(struct kld_keyed *items, size_t count, struct kld_keyed *spare)
{
	struct kld_keyed *from = items, *to = spare;
	uint32_t varying = 0;
	size_t sorted = 1;

	while (KLD_CONFIG_FAST && sorted < count &&
	    items[sorted - 1].key <= items[sorted].key)
		sorted++;
	if (sorted >= count)
		return;
	for (size_t i = 1; i < count; i++)
		varying |= items[i].key ^ items[0].key;
	for (unsigned shift = 0; varying != 0;
	     shift += DIGIT_BITS, varying /= DIGITS) {
		struct kld_keyed *result = to;

		if (KLD_FOLDS_ALL && varying % DIGITS == 0)
			continue;
		sort_by_digit(to, from, count, shift);
		to = from;
		from = result;
	}
	if (from != items)
		__builtin_memcpy(items, from, count * sizeof(*items));
}
