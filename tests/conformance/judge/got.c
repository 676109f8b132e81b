/*
 * No two linkers lay out a GOT alike. So each reference is followed as the
 * CPU would follow it, and must lead to a slot that holds the right address.
 */
#include <inttypes.h>
#include <string.h>

#include "lib/cli.h"
#include "cpu.h"

enum field { WORD, ADRP, LDR_OFFSET, LDR_LITERAL };

/* What a field is added to, and what the sum is. */
enum point {
	ZERO,
	PLACE,
	ORIGIN, /* of the GOT */
	ORIGIN_PAGE,
	SLOT,
	SLOT_PAGE,
	TARGET /* the symbol itself */
};

struct reference {
	unsigned machine, type;
	enum field field;
	enum point from, to;
};

static const struct reference references[] = {
	{ EM_ARM, R_ARM_GOTPC, WORD, PLACE, ORIGIN },
	{ EM_ARM, R_ARM_GOTOFF, WORD, ORIGIN, TARGET },
	{ EM_ARM, R_ARM_GOT32, WORD, ORIGIN, SLOT },
	{ EM_ARM, R_ARM_GOT_PREL, WORD, PLACE, SLOT },
	{ EM_AARCH64, R_AARCH64_ADR_PREL_PG_HI21, ADRP, PLACE, ORIGIN_PAGE },
	{ EM_AARCH64, R_AARCH64_LD64_GOTPAGE_LO15, LDR_OFFSET, ORIGIN_PAGE,
	    SLOT },
	{ EM_AARCH64, R_AARCH64_ADR_GOT_PAGE, ADRP, PLACE, SLOT_PAGE },
	{ EM_AARCH64, R_AARCH64_LD64_GOT_LO12_NC, LDR_OFFSET, SLOT_PAGE, SLOT },
	{ EM_AARCH64, R_AARCH64_GOT_LD_PREL19, LDR_LITERAL, PLACE, SLOT },
	{ EM_X86_64, R_X86_64_GOTPCREL, WORD, PLACE, SLOT },
	{ EM_X86_64, R_X86_64_GOTPCRELX, WORD, PLACE, SLOT },
	{ EM_X86_64, R_X86_64_REX_GOTPCRELX, WORD, PLACE, SLOT },
};

/* Addresses that the loader was free to choose; 0 until one is seen. */
struct anchors {
	uint64_t origin, origin_page;
	uint64_t *slot_pages; /* by symbol */
};

static bool
names_got(const struct trial *t, const struct relocation *r)
{
	return strcmp(symbol_name(&t->object, r->symbol), GOT_SYMBOL) == 0;
}

static const struct reference *
find_reference(const struct trial *t, const struct relocation *r)
{
	for (size_t i = 0; i < COUNT_OF(references); i++) {
		const struct reference *it = &references[i];

		if (it->machine != t->object.machine || it->type != r->type)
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

/* The field less its addend. The rest of an instruction is left to ld. */
static uint64_t
take_field(struct trial *t, const struct relocation *r, enum field field)
{
	size_t at = offset_of(t, place_of(t, r), 4);
	bool big = field == WORD && t->object.big;
	uint64_t bits = load(t->image + at, 4, big), mask = UINT64_MAX;
	uint64_t value = sign_extend(bits, 32);

	if (field == ADRP) {
		mask = 0x60ffffe0;
		value = adr_immediate(bits) << 12;
	} else if (field == LDR_OFFSET) {
		mask = 0x003ffc00;
		value = (bits & mask) >> 10 << 3;
	} else if (field == LDR_LITERAL) {
		mask = 0x00ffffe0;
		value = sign_extend(bits >> 5, 19) << 2;
	}
	store(t->followed + at, 4, big, mask);
	if (field != WORD)
		return value;
	if (r->explicit)
		return value - r->addend;
	return value -
	    load(section_bytes(&t->object, r->section) + r->offset, 4, big);
}

static uint64_t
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
	uint64_t place = place_of(t, r), found = take_field(t, r, it->field);

	if (it->from == PLACE)
		found += it->field == ADRP ? PAGE_OF(place) : place;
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
	if (found != wanted)
		mismatch(t,
		    "the GOT reference at %#" PRIx64 " gives %#" PRIx64
		    ", not %#" PRIx64,
		    place, found, wanted);
	cancel(&t->object, r);
	t->used_got = true;
}

static uint64_t
thumb_immediate(const unsigned char *movw)
{
	uint64_t first = load(movw, 2, false),
		 second = load(movw + 2, 2, false);

	return first << 12 | (first << 1 & 0x800) | (second >> 4 & 0x700) |
	    (second & 0xff);
}

/*
 * Some assembly finds the GOT with MOVW and MOVT. The low half is enough to
 * define the symbol, and the linker then checks both.
 */
static uint64_t
origin_from_movw(struct trial *t)
{
	for (size_t i = 0; i < t->relocation_count; i++) {
		const struct relocation *r = &t->relocations[i];
		uint64_t place = place_of(t, r);

		if (t->object.machine != EM_ARM ||
		    r->type != R_ARM_THM_MOVW_PREL_NC || !names_got(t, r))
			continue;
		uint64_t half = place - t->base +
		    thumb_immediate(t->image + offset_of(t, place, 4)) -
		    thumb_immediate(
			section_bytes(&t->object, r->section) + r->offset);
		t->symbols[r->symbol].imported = true;
		return t->symbols[r->symbol].address = t->base +
		    (half & 0xffff);
	}
	return 0;
}

void
follow_got(struct trial *t)
{
	struct anchors anchors = { .origin = origin_from_movw(t),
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
