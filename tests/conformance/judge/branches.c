/*
 * No two linkers make stubs alike. So a branch to one is run, and must arrive
 * at its symbol in the right instruction set.
 */
#include <inttypes.h>

#include "cpu.h"

bool
is_branch(const struct trial *t, const struct relocation *r)
{
	for (const unsigned *type = t->model->branches; *type != 0; type++) {
		if (r->type == *type)
			return true;
	}
	return is_thumb_branch(t, r);
}

void
check_arrival(struct trial *t, struct relocation *r, uint64_t stub,
    uint64_t wanted)
{
	uint64_t place = place_of(t, r), found = run_stubs(t, stub);

	if (found != wanted)
		mismatch(t,
		    "the branch at %#" PRIx64 " arrives at %#" PRIx64
		    ", not %#" PRIx64,
		    place, found, wanted);
	if (!t->settings.far && !t->settings.kernel &&
	    !t->symbols[r->symbol].absent &&
	    wrap(t, wanted - place + t->model->far) < 2 * t->model->far &&
	    (wanted & 1) == is_thumb_branch(t, r))
		mismatch(t, "the branch at %#" PRIx64 " needs no stub", place);
	vouch(t, place, t->model->short_branches ? 2 : 4);
	cancel(&t->object, r);
	t->used_stub = true;
}

void
follow_offset(struct trial *t, struct relocation *r)
{
	uint64_t place = place_of(t, r);
	uint64_t offset = load(t->image + offset_of(t, place, 4), 4,
	    t->object.big);
	uint64_t target = place + sign_extend(offset, 32) - r->addend;

	if (in_stub(t, target))
		check_arrival(t, r, target, t->symbols[r->symbol].address);
}

void
follow_stubs(struct trial *t)
{
	for (size_t i = 0; i < t->relocation_count; i++) {
		struct relocation *r = &t->relocations[i];

		if (is_branch(t, r))
			t->model->follow_branch(t, r);
	}
}
