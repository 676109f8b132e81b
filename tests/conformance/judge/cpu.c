#include <inttypes.h>

#include "cpu.h"

#define MOST_STEPS 8
#define IP	   12
#define PC	   15

struct cpu {
	uint64_t pc;
	uint64_t ip; /* or x16 */
	uint64_t r0; /* while its old value is on the stack */
};

uint64_t
adr_immediate(uint64_t code)
{
	return sign_extend(code >> 5 << 2 | (code >> 29 & 3), 21);
}

uint64_t
load_code(const unsigned char *at, bool thumb, bool big)
{
	if (thumb)
		return load(at, 2, big) << 16 | load(at + 2, 2, big);
	return load(at, 4, big);
}

bool
has_big_code(const struct trial *t)
{
	return t->object.big && t->object.machine == EM_ARM;
}

uint64_t
fetch(const struct trial *t, uint64_t pc)
{
	bool thumb = pc & 1;

	if (!thumb && pc % 4 != 0)
		mismatch(t, "misaligned code at %#" PRIx64, pc);
	return load_code(t->image + offset_of(t, pc - thumb, 4), thumb,
	    has_big_code(t) && !t->settings.be8);
}

bool
in_stub(const struct trial *t, uint64_t address)
{
	return address - t->base < t->size &&
	    t->owners[address - t->base] == IN_STUB;
}

static uint64_t
literal(const struct trial *t, uint64_t address)
{
	size_t size = t->object.wide ? 8 : 4;

	if (address % size != 0 || !in_stub(t, address))
		mismatch(t, "%#" PRIx64 " is no place for a literal", address);
	return load(t->image + vouch(t, address, size), size, t->object.big);
}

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
step_aarch64(const struct trial *t, struct cpu *cpu, uint64_t code)
{
	uint64_t pc = cpu->pc;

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

/* jmp *n(%rip), and a trap for speculation. */
static bool
step_amd64(const struct trial *t, struct cpu *cpu)
{
	uint64_t code = literal(t, cpu->pc);

	if ((code & 0xffff00000000ffff) != 0xcccc0000000025ff)
		return false;
	cpu->pc = literal(t, cpu->pc + 6 + sign_extend(code >> 16, 32));
	return true;
}

static bool
step(const struct trial *t, struct cpu *cpu)
{
	uint64_t code = fetch(t, cpu->pc);

	vouch(t, cpu->pc & ~UINT64_C(1), 4);
	if (t->object.machine == EM_X86_64)
		return step_amd64(t, cpu);
	if (t->object.machine == EM_AARCH64)
		return step_aarch64(t, cpu, code);
	return cpu->pc & 1 ? step_thumb(t, cpu, code) : step_arm(t, cpu, code);
}

uint64_t
run_stubs(const struct trial *t, uint64_t entry)
{
	struct cpu cpu = { .pc = entry };

	for (int steps = 0; in_stub(t, cpu.pc); steps++)
		if (steps == MOST_STEPS || !step(t, &cpu))
			mismatch(t, "the stub at %#" PRIx64 " has unknown code",
			    entry);
	return cpu.pc;
}
