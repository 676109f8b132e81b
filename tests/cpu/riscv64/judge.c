/* RISC-V of both widths, whose stubs may change only t1. */
#include <inttypes.h>

#include "lib/cli.h"
#include "cpu.h"

enum { GOT32_PCREL = 41, PLT32 = 59 };

#define BITS(code, high, low) ((code) << (63 - (high)) >> (63 - (high) + (low)))

static uint64_t
upper_of(uint64_t code)
{
	return sign_extend(code & 0xfffff000, 32);
}

static uint64_t
lower_of(uint64_t code)
{
	return sign_extend(BITS(code, 31, 20), 12);
}

static bool
step(const struct trial *t, struct cpu *cpu)
{
	uint64_t pc = cpu->pc, code = fetch_in_stub(t, pc);

	cpu->pc += 4;
	if ((code & 0xfff) == 0x337) /* lui t1 */
		cpu->ip = upper_of(code);
	else if ((code & 0xfff) == 0x317) /* auipc t1 */
		cpu->ip = pc + upper_of(code);
	else if ((code & 0xfffff) == 0x33303) /* ld t1, n(t1) */
		cpu->ip = literal(t, cpu->ip + lower_of(code));
	else if ((code & 0xfffff) == 0x30067) /* jr n(t1) */
		cpu->pc = wrap(t, cpu->ip + lower_of(code));
	else
		return false;
	return true;
}

static uint64_t
distance_of(unsigned type, uint64_t c)
{
	if (type == R_RISCV_JAL)
		return sign_extend(BITS(c, 31, 31) << 20 |
			BITS(c, 30, 21) << 1 | BITS(c, 20, 20) << 11 |
			BITS(c, 19, 12) << 12,
		    21);
	if (type != R_RISCV_RVC_JUMP)
		return upper_of(c) + lower_of(c >> 32);
	return sign_extend(BITS(c, 12, 12) << 11 | BITS(c, 11, 11) << 4 |
		BITS(c, 10, 9) << 8 | BITS(c, 8, 8) << 10 | BITS(c, 7, 7) << 6 |
		BITS(c, 6, 6) << 7 | BITS(c, 5, 3) << 1 | BITS(c, 2, 2) << 5,
	    12);
}

/* Only the immediates of a branch to a stub are left out of the comparison. */
static void
follow_branch(struct trial *t, struct relocation *r)
{
	uint64_t place = place_of(t, r), mask = 0xfff00000fffff000, target;
	size_t size = 8, at;

	if (r->type == PLT32) {
		follow_offset(t, r);
		return;
	}
	if (r->type == R_RISCV_JAL)
		size = 4;
	if (r->type == R_RISCV_RVC_JUMP)
		size = 2, mask = 0x1ffc;
	at = offset_of(t, place, size);
	target = wrap(t,
	    place + distance_of(r->type, load(t->image + at, size, false)));
	if (!in_stub(t, target))
		return;
	if (size == 2)
		size = 4, mask |= load(t->followed + at + 2, 2, false) << 16;
	check_arrival(t, r, target,
	    wrap(t, t->symbols[r->symbol].address + r->addend));
	store(t->followed + at, size, false, mask);
}

/* The distance that AUIPC makes with each load that names it. */
static uint64_t
take_pair(struct trial *t, const struct relocation *high)
{
	uint64_t lower = 1; /* no slot is there */

	for (size_t i = 0; i < t->relocation_count; i++) {
		struct relocation *r = &t->relocations[i];
		uint64_t found;

		if (r->type != R_RISCV_PCREL_LO12_I ||
		    r->section != high->section ||
		    SYMBOL(&t->object, r->symbol, st_value) != high->offset)
			continue;
		found = lower_of(take_bits(t, r, false, 0xfff00000));
		if (lower != 1 && found != lower)
			mismatch(t, "the loads for %#" PRIx64 " disagree",
			    place_of(t, high));
		lower = found;
		cancel(&t->object, r);
	}
	return upper_of(take_bits(t, high, false, 0xfffff000)) + lower;
}

/* The linker deletes the padding that an alignment proves not to need. */
static uint64_t
moved(const struct trial *t, unsigned section, uint64_t offset)
{
	static const struct relocation **marks;
	static size_t count;
	uint64_t deleted = 0;

	if (marks == NULL) {
		marks = ecalloc(t->relocation_count, sizeof(void *));
		for (size_t i = 0; i < t->relocation_count; i++) {
			if (t->relocations[i].type == R_RISCV_ALIGN)
				marks[count++] = &t->relocations[i];
		}
	}
	for (size_t i = 0; i < count; i++) {
		uint64_t end = marks[i]->offset + marks[i]->addend, align = 1;

		while (align <= marks[i]->addend)
			align *= 2;
		if (marks[i]->section == section && end <= offset)
			deleted += (end - deleted) % align;
	}
	return offset - deleted;
}

static const struct reference references[] = {
	{ R_RISCV_GOT_HI20, take_pair, PLACE, SLOT },
	{ GOT32_PCREL, take_word, PLACE, SLOT },
	{ 0 },
};

#define RISCV                                                            \
	.machine = EM_RISCV, .linker = GNU_LD, .references = references, \
	.branches = { R_RISCV_CALL, R_RISCV_CALL_PLT, R_RISCV_JAL,       \
		R_RISCV_RVC_JUMP, PLT32 },                               \
	.follow_branch = follow_branch, .step = step, .moved = moved

static const struct model narrow = { RISCV, .linker_flags = { "-melf32lriscv" },
	.base = 0x80120000, .far = 1 << 21 };
MODEL(narrow);

static const struct model wide = { RISCV, .wide = true,
	.base = 0xffffffff01120000, .far = UINT64_C(1) << 32 };
MODEL(wide);
