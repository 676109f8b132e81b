/*
 * PA-RISC. A left part is added to %r0, so ld is given the absolute types in
 * place of those that count from a register. A stub may change only %r1.
 */
#include <inttypes.h>

#include "lib/cli.h"
#include "cpu.h"

#define PCREL22F      74
#define DLTIND21L     34
#define DLTIND14R     38
#define BASE_REGISTER 0x03e00000U

/* Bits of an instruction, which the manual numbers from the high end. */
static uint64_t
bits(uint64_t code, unsigned first, unsigned last)
{
	return code >> (31 - last) & ((1U << (last - first + 1)) - 1);
}

static uint64_t
left_part(uint64_t code)
{
	return (bits(code, 31, 31) << 20 | bits(code, 20, 30) << 9 |
		   bits(code, 16, 17) << 7 | bits(code, 11, 15) << 2 |
		   bits(code, 18, 19))
	    << 11;
}

static uint64_t
displacement(uint64_t code, bool wide)
{
	return (bits(code, 19, 28) | bits(code, 29, 29) << 10 |
		   bits(code, 11, 15) << 11 |
		   (wide ? bits(code, 6, 10) << 16 : 0) |
		   -bits(code, 31, 31) << (wide ? 21 : 16))
	    << 2;
}

static uint64_t
addend_of(const struct relocation *r)
{
	return sign_extend(r->addend, 32);
}

static void
follow_slot(struct trial *t, struct relocation *r, const uint64_t *lefts)
{
	bool right;

	if (r->type == DLTIND21L)
		right = left_part(take_bits(t, r, true, 0x1fffff)) ==
		    lefts[r->symbol];
	else
		right =
		    take_slot(t,
			lefts[r->symbol] + take_bits(t, r, true, 0x3ffe) / 2) ==
		    wrap(t, t->symbols[r->symbol].address + addend_of(r));
	if (!right)
		mismatch(t, "the GOT reference at %#" PRIx64 " is wrong",
		    place_of(t, r));
	cancel(&t->object, r);
	t->used_got = true;
}

static uint64_t
drop_registers(struct trial *t)
{
	const struct object *o = &t->object;
	struct relocation *r, *end = t->relocations + t->relocation_count;
	uint64_t *lefts = ecalloc(o->symbols, sizeof(*lefts));

	/* This ld takes no object that is not marked as one for Linux. */
	o->bytes[EI_OSABI] = ELFOSABI_GNU;
	for (r = t->relocations; r != end; r++) {
		unsigned char *code = section_bytes(o, r->section) + r->offset;

		if (r->type == DLTIND21L || r->type == R_PARISC_DPREL21L)
			store(code, 4, true,
			    load(code, 4, true) & ~BASE_REGISTER);
		if (r->type == DLTIND21L)
			lefts[r->symbol] = left_part(fetch(t, place_of(t, r)));
	}
	for (r = t->relocations; r != end; r++) {
		if (r->type == R_PARISC_DPREL21L)
			retype(o, r, R_PARISC_DIR21L);
		else if (r->type == R_PARISC_DPREL14R)
			retype(o, r, R_PARISC_DIR14R);
		else if (r->type == R_PARISC_SEGREL32)
			retype(o, r, R_PARISC_DIR32);
		else if (r->type == DLTIND21L || r->type == DLTIND14R)
			follow_slot(t, r, lefts);
	}
	free(lefts);
	return 0;
}

static bool
step(const struct trial *t, struct cpu *cpu)
{
	uint64_t code = fetch_in_stub(t, cpu->pc);

	cpu->pc += 4;
	if (code >> 21 == 0x101) /* ldil L, %r1 */
		cpu->ip = left_part(code);
	else if ((code & 0xffe0e002) == 0xe0202002) /* be,n R(%sr4, %r1) */
		cpu->pc = wrap(t, cpu->ip + displacement(code, false));
	else
		return false;
	return true;
}

static void
follow_branch(struct trial *t, struct relocation *r)
{
	uint64_t place = place_of(t, r);
	uint64_t target = wrap(t,
	    place + 8 + displacement(fetch(t, place), r->type == PCREL22F));
	const uint32_t field = r->type == PCREL22F ? 0x3ff1ffd : 0x1f1ffd;

	if (!in_stub(t, target))
		return;
	check_arrival(t, r, target,
	    wrap(t, t->symbols[r->symbol].address + addend_of(r)));
	take_bits(t, r, true, field);
}

static const struct model model = {
	.machine = EM_PARISC,
	.linker = GNU_LD,
	.base = 0x90120000,
	.follow_got = drop_registers,
	.far = 1 << 18,
	.branches = { R_PARISC_PCREL17F, PCREL22F },
	.follow_branch = follow_branch,
	.step = step,
};
MODEL(model);
