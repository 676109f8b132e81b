/* SuperH, whose stub keeps r0 on the stack while it uses it. */
#include "cpu.h"

#define SH_GOTPLT32 168

/* A push of r0, a load of it, and a jump whose delay slot pops it. */
static bool
step(const struct trial *t, struct cpu *cpu)
{
	bool known = literal(t, cpu->pc) == 0xd0012f06 &&
	    literal(t, cpu->pc + 4) == 0x60f6402b;

	cpu->pc = literal(t, cpu->pc + 8);
	return known;
}

static void
follow_branch(struct trial *t, struct relocation *r)
{
	uint64_t place = place_of(t, r);
	uint64_t code = load(t->image + offset_of(t, place, 2), 2, false);
	unsigned opcode =
	    section_bytes(&t->object, r->section)[r->offset + 1] >> 4;
	uint64_t target = wrap(t, place + 4 + sign_extend(code << 1, 13));

	if (in_stub(t, target) && code >> 12 == opcode)
		check_arrival(t, r, target,
		    wrap(t, t->symbols[r->symbol].address + r->addend + 4));
}

/* The field had a part of the addend, and the entry has the rest. */
static uint64_t
take_sum(struct trial *t, const struct relocation *r)
{
	return take_word(t, r) -
	    load(section_bytes(&t->object, r->section) + r->offset, 4, false);
}

/* These stay in the object: ld fails on a PLT32 unless it has made a GOT. */
static uint64_t
find_got(struct trial *t)
{
	uint64_t got = 0;

	for (size_t i = 0; i < t->relocation_count; i++) {
		const struct relocation *r = &t->relocations[i];

		if (r->type != R_SH_GOTPC)
			continue;
		uint64_t found = wrap(t, place_of(t, r) + take_sum(t, r));
		if (got != 0 && found != got)
			mismatch(t, "its code does not agree on a GOT");
		got = found;
		t->used_got = true;
	}
	return got;
}

static const struct reference references[] = {
	{ R_SH_GOTOFF, take_sum, ORIGIN, TARGET },
	{ R_SH_GOT32, take_sum, ORIGIN, SLOT },
	{ SH_GOTPLT32, take_sum, ORIGIN, SLOT },
	{ 0 },
};

static const struct model model = {
	.machine = EM_SH,
	.linker = GNU_LD,
	.base = 0x8c120000,
	.references = references,
	.follow_got = find_got,
	.far = 1 << 13,
	.short_branches = true,
	.branches = { R_SH_IND12W },
	.follow_branch = follow_branch,
	.step = step,
};
MODEL(model);
