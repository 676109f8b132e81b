/* x86-64, whose stub changes no register. */
#include "cpu.h"

/* jmp *n(%rip), and a trap for speculation. */
static bool
step(const struct trial *t, struct cpu *cpu)
{
	uint64_t code = literal(t, cpu->pc);

	if ((code & 0xffff00000000ffff) != 0xcccc0000000025ff)
		return false;
	cpu->pc = literal(t, cpu->pc + 6 + sign_extend(code >> 16, 32));
	return true;
}

static const struct reference references[] = {
	{ R_X86_64_GOTPCREL, take_word, PLACE, SLOT },
	{ R_X86_64_GOTPCRELX, take_word, PLACE, SLOT },
	{ R_X86_64_REX_GOTPCRELX, take_word, PLACE, SLOT },
	{ 0 },
};

static const struct model model = {
	.machine = EM_X86_64,
	.wide = true,
	.linker = GNU_LD,
	.references = references,
	.base = 0xffffffffc0120000,
	.far = UINT64_C(1) << 32,
	.branches = { R_X86_64_PLT32 },
	.follow_branch = follow_offset,
	.step = step,
};
MODEL(model);
