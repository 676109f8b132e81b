/* AArch64, whose stubs may change only x16. */
#include "cpu.h"

#define AARCH64_PLT32 314

static bool
step(const struct trial *t, struct cpu *cpu)
{
	uint64_t pc = cpu->pc, code = fetch_in_stub(t, pc);

	cpu->pc += 4;
	if ((code & 0xff00001f) == 0x58000010) /* ldr x16, literal */
		cpu->ip = literal(t, pc + (sign_extend(code >> 5, 19) << 2));
	else if (code == 0xd61f0200) /* br x16 */
		cpu->pc = cpu->ip;
	else if (code >> 26 == 5) /* b */
		cpu->pc = pc + sign_extend(code << 2, 28);
	else
		return code == 0xd503245f; /* bti c */
	return true;
}

static void
follow_branch(struct trial *t, struct relocation *r)
{
	if (r->type == AARCH64_PLT32)
		follow_offset(t, r);
	else
		follow_arm_branch(t, r);
}

static uint64_t
take_page(struct trial *t, const struct relocation *r)
{
	return adr_immediate(take_bits(t, r, false, 0x60ffffe0)) << 12;
}

static uint64_t
take_offset(struct trial *t, const struct relocation *r)
{
	return take_bits(t, r, false, 0x003ffc00) >> 10 << 3;
}

static uint64_t
take_literal(struct trial *t, const struct relocation *r)
{
	return sign_extend(take_bits(t, r, false, 0x00ffffe0) >> 5, 19) << 2;
}

static const struct reference references[] = {
	{ R_AARCH64_ADR_PREL_PG_HI21, take_page, PLACE_PAGE, ORIGIN_PAGE },
	{ R_AARCH64_LD64_GOTPAGE_LO15, take_offset, ORIGIN_PAGE, SLOT },
	{ R_AARCH64_ADR_GOT_PAGE, take_page, PLACE_PAGE, SLOT_PAGE },
	{ R_AARCH64_LD64_GOT_LO12_NC, take_offset, SLOT_PAGE, SLOT },
	{ R_AARCH64_GOT_LD_PREL19, take_literal, PLACE, SLOT },
	{ 0 },
};

static const struct model model = {
	.machine = EM_AARCH64,
	.wide = true,
	.linker = GNU_LD,
	.references = references,
	.base = 0xffff800048120000,
	.far = 1 << 28,
	.branches = { AARCH64_PLT32, R_AARCH64_CALL26, R_AARCH64_JUMP26 },
	.follow_branch = follow_branch,
	.step = step,
};
MODEL(model);
