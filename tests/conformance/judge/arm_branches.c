/* The branches of ARM, Thumb and A64. */
#include <inttypes.h>

#include "cpu.h"

#define ALWAYS 14

/* An address of code is odd if the code is Thumb. */
struct branch {
	uint64_t target;
	unsigned condition;
	bool links;
};

bool
is_thumb_branch(const struct trial *t, const struct relocation *r)
{
	return t->object.machine == EM_ARM &&
	    (r->type == R_ARM_THM_PC22 || r->type == R_ARM_THM_JUMP24 ||
		r->type == R_ARM_THM_JUMP19);
}

static struct branch
decode_thumb_branch(uint64_t pc, uint64_t code)
{
	uint64_t sign = code >> 26 & 1, low = (code & 0x7ff) << 1;
	uint64_t j1 = code >> 13 & 1, j2 = code >> 11 & 1;
	bool links = code & 0x4000, stays = code & 0x1000;

	if (!links && !stays)
		return (struct branch){ pc + 4 +
			    sign_extend(sign << 20 | j2 << 19 | j1 << 18 |
				    (code >> 16 & 0x3f) << 12 | low,
				21),
			code >> 22 & 15, false };
	return (struct branch){ (stays ? pc : pc & ~UINT64_C(3)) + 4 +
		    sign_extend(sign << 24 | (j1 ^ sign ^ 1) << 23 |
			    (j2 ^ sign ^ 1) << 22 | (code >> 16 & 0x3ff) << 12 |
			    low,
			25),
		ALWAYS, links };
}

/* A target of 0 if the instruction is no branch. */
static struct branch
decode_branch(const struct trial *t, uint64_t pc, uint64_t code)
{
	struct branch branch = { 0, ALWAYS, true };
	uint64_t bit24 = code >> 24 & 1;

	if (t->object.machine == EM_AARCH64) {
		if ((code & 0x7c000000) == 0x14000000)
			branch.target = pc + sign_extend(code << 2, 28);
		branch.links = code >> 31;
	} else if (pc & 1) {
		if ((code & 0xf8008000) == 0xf0008000)
			branch = decode_thumb_branch(pc, code);
	} else if ((code & 0x0e000000) == 0x0a000000) {
		branch.target = pc + 8 + sign_extend(code << 2, 26);
		if (code >> 28 == 15)
			branch.target += bit24 << 1 | 1;
		else
			branch = (struct branch){ branch.target,
				(unsigned)(code >> 28), bit24 };
	}
	branch.target = wrap(t, branch.target);
	return branch;
}

/* A function has its own instruction set; a label has the branch's. */
static uint64_t
destination(const struct trial *t, const struct relocation *r, uint64_t pc,
    struct branch original)
{
	const struct symbol *s = &t->symbols[r->symbol];
	uint64_t bias = t->object.wide ? 0 : pc & 1 ? 4 : 8;
	uint64_t thumb = original.target & 1;
	uint64_t origin = pc & 1 && !thumb ? pc & ~UINT64_C(3) :
					     pc & ~UINT64_C(1);
	uint64_t offset = r->explicit ? r->addend + bias :
					original.target - thumb - origin;

	return wrap(t, s->address + offset) | (s->function ? 0 : thumb);
}

void
follow_arm_branch(struct trial *t, struct relocation *r)
{
	bool thumb = is_thumb_branch(t, r);
	uint64_t pc = place_of(t, r) + thumb;
	struct branch linked = decode_branch(t, pc, fetch(t, pc));

	if (!in_stub(t, linked.target))
		return;

	struct branch original = decode_branch(t, pc,
	    load_code(section_bytes(&t->object, r->section) + r->offset, thumb,
		has_big_code(t)));
	if (linked.links != original.links ||
	    linked.condition != original.condition)
		mismatch(t, "the branch at %#" PRIx64 " changed kind", pc);
	check_arrival(t, r, linked.target, destination(t, r, pc, original));
}
