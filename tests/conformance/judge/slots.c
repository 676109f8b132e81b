/*
 * Another way to judge references to the GOT, for a CPU that splits them over
 * several instructions. The judge finds the GOT and the slot by itself, and
 * leaves the linker to encode their addresses.
 */
#include <inttypes.h>

#include "cpu.h"

/* The end of the last section that has just these permissions, or 0. */
static uint64_t
end_of(const struct trial *t, uint64_t permissions)
{
	const struct object *o = &t->object;
	uint64_t last = 0;

	for (unsigned i = 1; i < o->sections; i++) {
		uint64_t end = t->section_addresses[i] + SECTION(o, i, sh_size);

		if (is_allocated(o, i) && !is_writable(o, i) && end > last &&
		    (SECTION(o, i, sh_flags) & SHF_EXECINSTR) == permissions)
			last = end;
	}
	return last;
}

/*
 * The GOT follows the read-only data. If there is none, it begins a page
 * between the text and the data. A wrong guess can only cause a mismatch.
 */
uint64_t
guess_got(const struct trial *t, bool has_slots)
{
	uint64_t got = end_of(t, 0), word = t->object.wide ? 8 : 4;
	size_t at = 0;

	if (got != 0)
		return (got + word - 1) & ~(word - 1);
	if (end_of(t, SHF_EXECINSTR) != 0)
		at = end_of(t, SHF_EXECINSTR) - t->base;
	for (; at < t->size && t->owners[at] != IN_SECTION; at++) {
		if (t->owners[at] == PADDING && t->image[at] != 0)
			return PAGE_OF(t->base + at);
	}
	return PAGE_OF(t->base + at + 4095) - (has_slots ? 4096 : 0);
}

uint64_t
seek_slot(struct trial *t, uint64_t got, const struct relocation *r)
{
	uint64_t wanted = wrap(t, t->symbols[r->symbol].address + r->addend);
	size_t word = t->object.wide ? 8 : 4;

	for (size_t at = got - t->base;
	     at + word <= t->size && t->owners[at] == PADDING; at += word) {
		if (load(t->image + at, word, t->object.big) != wanted)
			continue;
		t->used_got = true;
		return t->base + vouch(t, t->base + at, word);
	}
	mismatch(t, "no GOT slot holds %#" PRIx64, wanted);
}

void
make_absolute(const struct trial *t, struct relocation *r, unsigned type,
    uint64_t value)
{
	r->symbol = 0;
	r->addend = value;
	retype(&t->object, r, type);
	SET(&t->object, Rela, r->entry, r_addend, value);
}
