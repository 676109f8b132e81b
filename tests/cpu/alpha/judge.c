/*
 * Alpha. The linker is made to put its GOT where the loader's is, so the two
 * have one gp. A stub may change only $27.
 */
#include "cpu.h"

#define ALPHA_BRSGP 28

static bool
step(const struct trial *t, struct cpu *cpu)
{
	uint64_t code = fetch_in_stub(t, cpu->pc);

	cpu->pc += 4;
	if (code == 0xc3600000) /* br $27, . + 4 */
		cpu->ip = cpu->pc;
	else if (code >> 16 == 0xa77b) /* ldq $27, n($27) */
		cpu->ip = literal(t, cpu->ip + sign_extend(code, 16));
	else if (code == 0x6bfb0000 && fetch_in_stub(t, cpu->pc) == 0x2ffe0000)
		cpu->pc = cpu->ip; /* jmp ($27); unop */
	else
		return false;
	return true;
}

static void
follow_branch(struct trial *t, struct relocation *r)
{
	uint64_t place = place_of(t, r);
	uint64_t target = place + 4 + sign_extend(fetch(t, place) << 2, 23);

	if (!in_stub(t, target))
		return;
	check_arrival(t, r, target, t->symbols[r->symbol].address + r->addend);
	/* The opcode and the register are still compared. */
	take_bits(t, r, false, 0x1fffff);
}

/*
 * A library's member may say that a function in another member shares its gp.
 * Neither the loader nor the linker takes that of an import.
 */
static void
make_imports_plain(struct trial *t)
{
	for (size_t i = 0; i < t->relocation_count; i++) {
		struct relocation *r = &t->relocations[i];

		if (r->type == ALPHA_BRSGP &&
		    SYMBOL(&t->object, r->symbol, st_shndx) == SHN_UNDEF)
			retype(&t->object, r, R_ALPHA_BRADDR);
	}
}

static uint64_t
spell_out_got(struct trial *t)
{
	bool has_slots = false;

	for (size_t i = 0; i < t->relocation_count; i++)
		has_slots |= t->relocations[i].type == R_ALPHA_LITERAL;
	t->linker_got = guess_got(t, has_slots);
	for (size_t i = 0; i < t->relocation_count; i++) {
		struct relocation *r = &t->relocations[i];

		if (r->type == R_ALPHA_LITERAL)
			make_absolute(t, r, R_ALPHA_GPREL16,
			    seek_slot(t, t->linker_got, r));
	}
	return t->linker_got;
}

static const struct model model = {
	.machine = EM_ALPHA,
	.wide = true,
	.linker = GNU_LD,
	.linker_flags = { "--no-check-sections" },
	.base = 0xfffffe0008120000,
	.prepare = make_imports_plain,
	.follow_got = spell_out_got,
	.far = 1 << 24,
	.branches = { R_ALPHA_BRADDR },
	.follow_branch = follow_branch,
	.step = step,
};
MODEL(model);
