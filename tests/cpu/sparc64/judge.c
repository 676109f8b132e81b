/* SPARC of both widths. A stub may change only %g1. */
#include "cpu.h"

static bool
step(const struct trial *t, struct cpu *cpu)
{
	uint64_t pc = cpu->pc, code = fetch_in_stub(t, pc);

	cpu->pc += 4;
	if (code == 0x83414000) /* rd %pc, %g1 */
		cpu->ip = pc;
	else if (code >> 13 == 0xc2586000 >> 13) /* ldx [%g1 + n], %g1 */
		cpu->ip = literal(t, cpu->ip + sign_extend(code, 13));
	else if (code == 0x81c04000 && fetch_in_stub(t, pc + 4) == 0x01000000)
		cpu->pc = cpu->ip; /* jmp %g1; nop */
	else
		return false;
	return true;
}

static void
follow_call(struct trial *t, struct relocation *r)
{
	uint64_t place = place_of(t, r), code = fetch(t, place);
	uint64_t target = place + sign_extend(code << 2, 32);

	if (code >> 30 == 1 && in_stub(t, target))
		check_arrival(t, r, target,
		    t->symbols[r->symbol].address + r->addend);
}

/* A slot's offset is never negative, so it is encoded as an address is. */
static unsigned
type_for_offset(unsigned type)
{
	switch (type) {
	case R_SPARC_GOT13:
		return R_SPARC_13;
	case R_SPARC_GOT22:
	case R_SPARC_GOTDATA_OP_HIX22:
		return R_SPARC_HI22;
	case R_SPARC_GOT10:
	case R_SPARC_GOTDATA_OP_LOX10:
		return R_SPARC_LO10;
	default:
		return R_SPARC_NONE;
	}
}

/* The linker would rewrite a load that GOTDATA_OP marks. */
static uint64_t
spell_out_got(struct trial *t)
{
	bool has_slots = false;

	for (size_t i = 0; i < t->relocation_count; i++)
		has_slots |= type_for_offset(t->relocations[i].type) != 0;

	uint64_t got = guess_got(t, has_slots);
	for (size_t i = 0; i < t->relocation_count; i++) {
		struct relocation *r = &t->relocations[i];
		unsigned type = type_for_offset(r->type);

		if (type != R_SPARC_NONE)
			make_absolute(t, r, type, seek_slot(t, got, r) - got);
		else if (r->type == R_SPARC_GOTDATA_OP)
			cancel(&t->object, r);
		else if (names_got(t, r))
			make_absolute(t, r, r->type, got + r->addend);
	}
	return got;
}

static const struct model wide = {
	.machine = EM_SPARCV9,
	.wide = true,
	.linker = GNU_LD,
	.base = 0x48120000,
	.follow_got = spell_out_got,
	/* Far functions lie above, since an address must fit in 32 bits. */
	.far = -UINT64_C(0x90000000),
	.branches = { R_SPARC_WDISP30, R_SPARC_WPLT30 },
	.follow_branch = follow_call,
	.step = step,
};
MODEL(wide);

#define NARROW(number)                                                   \
	{                                                                \
		.machine = (number), .linker = GNU_LD,                   \
		.linker_flags = { "-melf32_sparc" }, .base = 0xf8120000, \
		.follow_got = spell_out_got                              \
	}

static const struct model v8 = NARROW(EM_SPARC),
			  v8plus = NARROW(EM_SPARC32PLUS);
MODEL(v8);
MODEL(v8plus);
