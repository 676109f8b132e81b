/*
 * Against erratum 843419, ld edits only the sequences that can go wrong, and
 * the loader every ADRP at the end of a page. Whatever stands in its place must
 * put the same page in the same register.
 */
#include <inttypes.h>

#include "cpu.h"

#define ADR_MASK 0x9f00001f
#define ADRP_BIT 0x80000000

/* Zero if the instruction is not a B. */
static uint64_t
jump_target(const struct trial *t, uint64_t pc)
{
	uint64_t code = fetch(t, pc);

	vouch(t, pc, 4);
	return code >> 26 == 5 ? pc + sign_extend(code << 2, 28) : 0;
}

/* The address that the code at a place computes, or zero. */
static uint64_t
evaluate(const struct trial *t, uint64_t place, uint64_t adrp)
{
	uint64_t stub = jump_target(t, place), code = fetch(t, place);

	if ((code & ADR_MASK) == (adrp & ADR_MASK & ~ADRP_BIT))
		return place + adr_immediate(code);
	if (!in_stub(t, stub) || jump_target(t, stub + 4) != place + 4)
		return 0;
	code = fetch(t, stub);
	vouch(t, stub, 4);
	if ((code & ADR_MASK) != (adrp & ADR_MASK))
		return 0;
	return PAGE_OF(stub) + (adr_immediate(code) << 12);
}

void
follow_erratum(struct trial *t)
{
	for (size_t i = 0; i < t->relocation_count; i++) {
		struct relocation *r = &t->relocations[i];
		uint64_t place = place_of(t, r);

		if (r->type != R_AARCH64_ADR_PREL_PG_HI21 ||
		    place - PAGE_OF(place) < 0xff8)
			continue;
		uint64_t adrp =
		    load(section_bytes(&t->object, r->section) + r->offset, 4,
			false);
		if (evaluate(t, place, adrp) !=
		    PAGE_OF(t->symbols[r->symbol].address + r->addend))
			mismatch(t, "the ADRP at %#" PRIx64 " is not mended",
			    place);
		cancel(&t->object, r);
		t->used_erratum = true;
	}
}
