/* PowerPC, whose stubs keep r12 on the stack while they use it. */
#include "cpu.h"

/* A GOT with no slots may begin the page after the image. */
#define PAGE 4096

/* The count register is kept in r0's place. */
static bool
step(const struct trial *t, struct cpu *cpu)
{
	uint64_t code = fetch_in_stub(t, cpu->pc);

	cpu->pc += 4;
	if (code >> 16 == 0x3d80) /* lis r12 */
		cpu->ip = (code & 0xffff) << 16;
	else if (code >> 16 == 0x618c) /* ori r12,r12 */
		cpu->ip |= code & 0xffff;
	else if (code == 0x7d8903a6) /* mtctr r12 */
		cpu->r0 = cpu->ip;
	else if (code == 0x4e800420) /* bctr */
		cpu->pc = cpu->r0;
	else /* stwu r1, stw r12, lwz r12, addi r1 */
		return code == 0x9421fff0 || code == 0x91810008 ||
		    code == 0x81810008 || code == 0x38210010;
	return true;
}

static unsigned
branch_bits(const struct relocation *r)
{
	return r->type >= R_PPC_REL14 && r->type <= R_PPC_REL14_BRNTAKEN ? 16 :
									   26;
}

static void
follow_branch(struct trial *t, struct relocation *r)
{
	uint64_t place = place_of(t, r), wanted = t->symbols[r->symbol].address;
	uint64_t target = wrap(t,
	    place +
		sign_extend(fetch(t, place) & ~UINT64_C(3), branch_bits(r)));
	uint64_t changed = fetch(t, place) ^
	    load(section_bytes(&t->object, r->section) + r->offset, 4, true);

	changed &= branch_bits(r) == 26 ? 0xfc000003 : 0xffdf0003;
	if (r->type != R_PPC_PLTREL24)
		wanted += r->addend;
	if (in_stub(t, target) && changed == 0)
		check_arrival(t, r, target, wrap(t, wanted));
}

static uint64_t
take_half(struct trial *t, const struct relocation *r)
{
	return sign_extend(load(t->image + vouch(t, place_of(t, r), 2), 2,
			       true),
	    16);
}

static uint64_t
take_offset(struct trial *t, const struct relocation *r)
{
	return take_half(t, r) - r->addend;
}

static bool
finds_got(const struct trial *t, const struct relocation *r)
{
	return (r->type == R_PPC_REL16_HA || r->type == R_PPC_REL16_LO) &&
	    names_got(t, r);
}

/* Whether every half of a distance to the GOT agrees that it lies here. */
static bool
is_got(struct trial *t, uint64_t got)
{
	for (size_t i = 0; i < t->relocation_count; i++) {
		const struct relocation *r = &t->relocations[i];
		uint64_t distance = got + r->addend - place_of(t, r);

		if (r->type == R_PPC_REL16_HA)
			distance = (distance + 0x8000) >> 16;
		if (finds_got(t, r) &&
		    take_half(t, r) != sign_extend(distance, 16))
			return false;
	}
	return true;
}

static uint64_t
find_got(struct trial *t)
{
	uint64_t got = t->base;

	for (; !is_got(t, got); got += 4)
		if (got > t->base + t->size + PAGE)
			mismatch(t, "its code does not agree on a GOT");
	for (size_t i = 0; i < t->relocation_count; i++) {
		if (finds_got(t, &t->relocations[i])) {
			cancel(&t->object, &t->relocations[i]);
			t->used_got = true;
		}
	}
	return got;
}

static const struct reference references[] = {
	{ R_PPC_GOT16, take_offset, ORIGIN, SLOT },
	{ 0 },
};

static const struct model model = {
	.machine = EM_PPC,
	.linker = GNU_LD,
	.base = 0xff120000,
	.references = references,
	.follow_got = find_got,
	.far = 1 << 26,
	.branches = { R_PPC_REL24, R_PPC_PLTREL24, R_PPC_LOCAL24PC, R_PPC_REL14,
	    R_PPC_REL14_BRTAKEN, R_PPC_REL14_BRNTAKEN },
	.follow_branch = follow_branch,
	.step = step,
};
MODEL(model);
