/* m68k, whose stub changes no register. */
#include "cpu.h"

/* jmp (address).l, and an illegal instruction. */
static bool
step(const struct trial *t, struct cpu *cpu)
{
	const unsigned char *code = t->image + vouch(t, cpu->pc, 8);

	cpu->pc = load(code + 2, 4, true);
	return load(code, 2, true) == 0x4ef9 &&
	    load(code + 6, 2, true) == 0x4afc;
}

static void
follow_branch(struct trial *t, struct relocation *r)
{
	uint64_t place = place_of(t, r);
	uint64_t field = load(t->image + offset_of(t, place, 2), 2, true);
	uint64_t target = wrap(t, place + sign_extend(field, 16) - r->addend);

	if (in_stub(t, target))
		check_arrival(t, r, target, t->symbols[r->symbol].address);
}

/* The types come in threes: of 32, 16 and 8 bits. These have no addend. */
static uint64_t
take_offset(struct trial *t, const struct relocation *r)
{
	unsigned size = 4U >> (r->type - R_68K_GOT32O);
	size_t at = vouch(t, place_of(t, r), size);

	return sign_extend(load(t->image + at, size, true), 8 * size);
}

static uint64_t
find_got(struct trial *t)
{
	uint64_t got = 0;

	for (size_t i = 0; i < t->relocation_count; i++) {
		struct relocation *r = &t->relocations[i];

		if (r->type != R_68K_GOT32 || !names_got(t, r))
			continue;
		uint64_t found = wrap(t, place_of(t, r) + take_word(t, r));
		if (got != 0 && found != got)
			mismatch(t, "its code does not agree on a GOT");
		got = found;
		cancel(&t->object, r);
		t->used_got = true;
	}
	return got;
}

static const struct reference references[] = {
	{ R_68K_GOT32, take_word, PLACE, SLOT },
	{ R_68K_GOT32O, take_offset, ORIGIN, SLOT },
	{ R_68K_GOT16O, take_offset, ORIGIN, SLOT },
	{ R_68K_GOT8O, take_offset, ORIGIN, SLOT },
	{ 0 },
};

static const struct model model = {
	.machine = EM_68K,
	.linker = GNU_LD,
	.base = 0x88120000,
	.references = references,
	.follow_got = find_got,
	.far = 1 << 16,
	.short_branches = true,
	.branches = { R_68K_PLT16 },
	.follow_branch = follow_branch,
	.step = step,
};
MODEL(model);
