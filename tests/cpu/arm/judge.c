/* ARM and Thumb, whose stubs may change only ip. */
#include "cpu.h"

#define IP 12
#define PC 15

/* LDR (literal), whose ARM and Thumb-2 forms agree on these bits. */
static bool
load_literal(const struct trial *t, struct cpu *cpu, uint64_t from,
    uint64_t code)
{
	uint64_t offset = code & 0xfff, to = code >> 12 & 15;

	*(to == PC ? &cpu->pc : &cpu->ip) = literal(t,
	    code & 0x00800000 ? from + offset : from - offset);
	return to == PC || to == IP;
}

/* Each of these runs four bytes of code, or returns false. */
static bool
step_arm(const struct trial *t, struct cpu *cpu, uint64_t code)
{
	cpu->pc += 4;
	if ((code & 0xff7f0000) == 0xe51f0000)
		return load_literal(t, cpu, cpu->pc + 4, code);
	cpu->pc = cpu->ip;
	return code == 0xe12fff1c; /* bx ip */
}

static bool
step_thumb(const struct trial *t, struct cpu *cpu, uint64_t code)
{
	uint64_t aligned_pc = (cpu->pc + 4) & ~UINT64_C(3);

	if ((code & 0xff7f0000) == 0xf85f0000) {
		cpu->pc += 4;
		return load_literal(t, cpu, aligned_pc, code);
	}
	if (code == 0xb4034801) { /* push {r0, r1}; ldr r0, [pc, #4] */
		cpu->r0 = literal(t, ((cpu->pc + 6) & ~UINT64_C(3)) + 4);
		cpu->pc += 4;
		return true;
	}
	if (code == 0x9001bd01) { /* str r0, [sp, #4]; pop {r0, pc} */
		cpu->pc = cpu->r0;
		return cpu->r0 != 0;
	}
	cpu->pc += 3;
	return code == 0x477846c0; /* bx pc; nop */
}

static bool
step(const struct trial *t, struct cpu *cpu)
{
	uint64_t code = fetch_in_stub(t, cpu->pc);

	return cpu->pc & 1 ? step_thumb(t, cpu, code) : step_arm(t, cpu, code);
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

		if (r->type != R_ARM_THM_MOVW_PREL_NC || !names_got(t, r))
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

static const struct reference references[] = {
	{ R_ARM_GOTPC, take_word, PLACE, ORIGIN },
	{ R_ARM_GOTOFF, take_word, ORIGIN, TARGET },
	{ R_ARM_GOT32, take_word, ORIGIN, SLOT },
	{ R_ARM_GOT_PREL, take_word, PLACE, SLOT },
	{ 0 },
};

static const struct model model = {
	.machine = EM_ARM,
	.linker = GNU_LD,
	.linker_flags = { "--no-fix-cortex-a8" },
	.references = references,
	.base = 0xbf120000,
	.follow_got = origin_from_movw,
	.far = 1 << 28,
	.branches = { R_ARM_CALL, R_ARM_JUMP24, R_ARM_PC24, R_ARM_PLT32 },
	.follow_branch = follow_arm_branch,
	.step = step,
};
MODEL(model);
