#include <inttypes.h>

#include "cpu.h"

#define MOST_STEPS 8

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
	return t->object.big && t->object.machine != EM_AARCH64;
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

uint64_t
literal(const struct trial *t, uint64_t address)
{
	size_t size = t->object.wide ? 8 : 4;

	if (address % size != 0 || !in_stub(t, address))
		mismatch(t, "%#" PRIx64 " is no place for a literal", address);
	return load(t->image + vouch(t, address, size), size, t->object.big);
}

uint64_t
fetch_in_stub(const struct trial *t, uint64_t pc)
{
	vouch(t, pc & ~UINT64_C(1), 4);
	return fetch(t, pc);
}

uint64_t
run_stubs(const struct trial *t, uint64_t entry)
{
	struct cpu cpu = { .pc = entry };

	for (int steps = 0; in_stub(t, cpu.pc); steps++)
		if (steps == MOST_STEPS || !t->model->step(t, &cpu))
			mismatch(t, "the stub at %#" PRIx64 " has unknown code",
			    entry);
	return cpu.pc;
}
