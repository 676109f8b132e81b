/*
 * No two linkers lay out a GOT alike. So each reference is followed as the
 * CPU would follow it, and must lead to a slot that holds the right address.
 */
#include <inttypes.h>
#include <string.h>

#include "lib/cli.h"
#include "cpu.h"

/* Addresses that the loader was free to choose; 0 until one is seen. */
struct anchors {
	uint64_t origin, origin_page;
	uint64_t *slot_pages; /* by symbol */
};

bool
names_got(const struct trial *t, const struct relocation *r)
{
	return strcmp(symbol_name(&t->object, r->symbol), GOT_SYMBOL) == 0;
}

static const struct reference *
find_reference(const struct trial *t, const struct relocation *r)
{
	for (const struct reference *it = t->model->references; it && it->take;
	     it++) {
		if (it->type != r->type)
			continue;
		if (it->to != ORIGIN_PAGE || names_got(t, r))
			return it;
	}
	return NULL;
}

static uint64_t *
anchor(struct anchors *anchors, enum point point, const struct relocation *r)
{
	switch (point) {
	case ORIGIN:
		return &anchors->origin;
	case ORIGIN_PAGE:
		return &anchors->origin_page;
	case SLOT_PAGE:
		return &anchors->slot_pages[r->symbol];
	default:
		return NULL;
	}
}

uint64_t
take_bits(struct trial *t, const struct relocation *r, bool big, uint32_t mask)
{
	size_t at = offset_of(t, place_of(t, r), 4);

	store(t->followed + at, 4, big, mask);
	return load(t->image + at, 4, big) & mask;
}

uint64_t
take_word(struct trial *t, const struct relocation *r)
{
	bool big = t->object.big;
	uint64_t value = sign_extend(take_bits(t, r, big, UINT32_MAX), 32);

	if (r->explicit)
		return value - r->addend;
	return value -
	    load(section_bytes(&t->object, r->section) + r->offset, 4, big);
}

uint64_t
take_slot(struct trial *t, uint64_t address)
{
	size_t size = t->object.wide ? 8 : 4;
	size_t at = vouch(t, address, size);

	if (at % size != 0 || t->owners[at] != PADDING ||
	    t->owners[at + size - 1] != PADDING)
		mismatch(t, "%#" PRIx64 " is no place for a GOT slot", address);
	return load(t->image + at, size, t->object.big);
}

static void
follow(struct trial *t, struct relocation *r, const struct reference *it,
    struct anchors *anchors)
{
	const uint64_t *from = anchor(anchors, it->from, r);
	uint64_t *to = anchor(anchors, it->to, r);
	uint64_t place = place_of(t, r), found = it->take(t, r);

	if (it->from == PLACE)
		found += place;
	else if (it->from == PLACE_PAGE)
		found += PAGE_OF(place);
	else if (from != NULL)
		found += *from;
	found = wrap(t, found);
	if (it->to == SLOT)
		found = take_slot(t, found);
	if (to != NULL && *to == 0) {
		offset_of(t, found, 0);
		*to = found;
	}
	uint64_t wanted = to ? *to : t->symbols[r->symbol].address;
	if (it->to == ZERO)
		wanted = 0;
	if (found != wanted)
		mismatch(t,
		    "the GOT reference at %#" PRIx64 " gives %#" PRIx64
		    ", not %#" PRIx64,
		    place, found, wanted);
	cancel(&t->object, r);
	t->used_got = true;
}

void
follow_got(struct trial *t)
{
	struct anchors anchors = { .origin = t->model->follow_got ?
		    t->model->follow_got(t) :
		    0,
		.slot_pages = ecalloc(t->object.symbols, sizeof(uint64_t)) };

	/* First the references that reveal an anchor, then all the others. */
	for (int pass = 0; pass < 2; pass++) {
		for (size_t i = 0; i < t->relocation_count; i++) {
			struct relocation *r = &t->relocations[i];
			const struct reference *it = find_reference(t, r);

			if (it && (pass > 0 || anchor(&anchors, it->to, r)))
				follow(t, r, it, &anchors);
		}
	}
	free(anchors.slot_pages);
}
