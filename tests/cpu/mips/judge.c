/*
 * MIPS, of both widths. What depends on $gp is computed here, by the ABI's
 * formulas, and ld is left the rest. A stub may change only $t9.
 */
#include <inttypes.h>
#include <string.h>

#include "lib/cli.h"
#include "cpu.h"

#define GP_OFFSET 0x7ff0
#define PC21_S2	  60
#define PC26_S2	  61

#define GPREL64	      (R_MIPS_GPREL32 | R_MIPS_64 << 8)
#define GP_LESS(half) (R_MIPS_GPREL16 | R_MIPS_SUB << 8 | (half) << 16)
#define HIGH(value)   (((value) + 0x8000) >> 16)

struct pointers {
	uint64_t gp, gp0; /* the loader's, and what the addends assume */
	uint64_t *highs; /* by symbol: 1 + the high half of its slot's offset */
};

static bool
names_gp(const char *name)
{
	return strcmp(name, "_gp_disp") == 0 ||
	    strcmp(name, "__gnu_local_gp") == 0;
}

/* The GOT follows the read-only data, or else has the page after the text. */
static uint64_t
find_gp(const struct trial *t)
{
	const struct object *o = &t->object;
	uint64_t got = t->base;

	for (unsigned i = 1; i < o->sections; i++) {
		uint64_t flags = SECTION(o, i, sh_flags);
		uint64_t end = t->section_addresses[i] + SECTION(o, i, sh_size);
		uint64_t unit = flags & SHF_EXECINSTR ? 4096 : o->wide ? 8 : 4;

		end = (end + unit - 1) & -unit;
		if (is_allocated(o, i) && end > got &&
		    (!(flags & SHF_WRITE) ||
			strstr(section_name(o, i), ".data.rel.ro") != NULL))
			got = end;
	}
	return got + GP_OFFSET;
}

static uint64_t
find_gp0(const struct object *o)
{
	for (unsigned i = 1; i < o->sections; i++) {
		if (SECTION(o, i, sh_type) == SHT_MIPS_REGINFO)
			return load(section_bytes(o, i) + 20, 4, o->big);
		if (SECTION(o, i, sh_type) == SHT_MIPS_OPTIONS)
			return load(section_bytes(o, i) + 32, 8, o->big);
	}
	return 0;
}

static uint64_t
addend_of(const struct trial *t, const struct relocation *r, unsigned bits,
    unsigned shift)
{
	const struct object *o = &t->object;

	if (r->explicit)
		return r->addend;
	return sign_extend(load(section_bytes(o, r->section) + r->offset, 4,
			       o->big),
		   bits)
	    << shift;
}

static uint64_t
paired_addend(const struct trial *t, const struct relocation *high)
{
	const struct relocation *end = t->relocations + t->relocation_count;
	uint64_t addend = addend_of(t, high, 16, 16);

	for (const struct relocation *r = high;
	     !high->explicit && r != end && r->section == high->section; r++) {
		if (r->type == R_MIPS_LO16 && r->symbol == high->symbol)
			return addend + addend_of(t, r, 16, 0);
	}
	return addend;
}

static uint64_t
take_half(struct trial *t, const struct relocation *r)
{
	return sign_extend(take_bits(t, r, t->object.big, 0xffff), 16);
}

static bool
half_is(struct trial *t, const struct relocation *r, uint64_t value)
{
	return take_half(t, r) == sign_extend(value, 16);
}

static bool
data_is(struct trial *t, const struct relocation *r, size_t size,
    uint64_t value)
{
	const unsigned char *at = t->image + vouch(t, place_of(t, r), size);

	return sign_extend(load(at, size, t->object.big), 8 * (unsigned)size) ==
	    (t->object.wide ? value : sign_extend(value, 32));
}

static bool
slot_is(struct trial *t, const struct relocation *r, uint64_t base,
    uint64_t value)
{
	return take_slot(t, wrap(t, base + take_half(t, r))) == wrap(t, value);
}

static bool
is_right(struct trial *t, const struct relocation *r, const struct pointers *p)
{
	const struct object *o = &t->object;
	const bool local = SYMBOL(o, r->symbol, st_info) >> 4 == STB_LOCAL;
	const bool relative = !strcmp(symbol_name(o, r->symbol), "_gp_disp");
	const uint64_t s = t->symbols[r->symbol].address, gp = p->gp;
	const uint64_t a = addend_of(t, r, 16, 0), place = place_of(t, r);
	const uint64_t distance = gp - s - a - (local ? p->gp0 : 0);
	const uint64_t high = (p->highs[r->symbol] - 1) << 16;

	switch (r->type) {
	case R_MIPS_HI16:
		return half_is(t, r,
		    HIGH(gp + paired_addend(t, r) - (relative ? place : 0)));
	case R_MIPS_LO16:
		return half_is(t, r, gp + a - (relative ? place - 4 : 0));
	case GP_LESS(R_MIPS_HI16):
		return half_is(t, r, HIGH(distance));
	case GP_LESS(R_MIPS_LO16):
		return half_is(t, r, distance);
	case R_MIPS_GPREL32:
	case GPREL64:
		return data_is(t, r, r->type == GPREL64 ? 8 : 4,
		    s + addend_of(t, r, 32, 0) + p->gp0 - gp);
	case R_MIPS_GOT16:
		return slot_is(t, r, gp,
		    local ? HIGH(s + paired_addend(t, r)) << 16 : s + a);
	case R_MIPS_GOT_PAGE:
		return slot_is(t, r, gp, HIGH(s + a) << 16);
	case R_MIPS_GOT_HI16:
	case R_MIPS_CALL_HI16:
		return half_is(t, r, high >> 16);
	case R_MIPS_GOT_LO16:
	case R_MIPS_CALL_LO16:
		return slot_is(t, r, gp + sign_extend(high, 32), s + a);
	default:
		return slot_is(t, r, gp, s + a);
	}
}

static bool
uses_gp(const struct trial *t, const struct relocation *r)
{
	static const unsigned types[] = { R_MIPS_GOT16, R_MIPS_CALL16,
		R_MIPS_GOT_DISP, R_MIPS_GOT_PAGE, R_MIPS_GOT_HI16,
		R_MIPS_GOT_LO16, R_MIPS_CALL_HI16, R_MIPS_CALL_LO16,
		R_MIPS_GPREL32, GPREL64, GP_LESS(R_MIPS_HI16),
		GP_LESS(R_MIPS_LO16) };

	for (size_t i = 0; i < COUNT_OF(types); i++) {
		if (r->type == types[i])
			return true;
	}
	return (r->type == R_MIPS_HI16 || r->type == R_MIPS_LO16) &&
	    names_gp(symbol_name(&t->object, r->symbol));
}

static uint64_t
follow_gp(struct trial *t)
{
	struct relocation *r, *end = t->relocations + t->relocation_count;
	struct pointers p = { find_gp(t), find_gp0(&t->object),
		ecalloc(t->object.symbols, sizeof(uint64_t)) };

	for (r = t->relocations; r != end; r++) {
		if (r->type == R_MIPS_GOT_HI16 || r->type == R_MIPS_CALL_HI16)
			p.highs[r->symbol] = 1 + take_half(t, r);
	}
	for (r = t->relocations; r != end; r++) {
		/* ld would turn the call into a branch, and want a GOT. */
		if (r->type == R_MIPS_JALR)
			cancel(&t->object, r);
		if (r->type == R_MIPS_GOT_OFST)
			retype(&t->object, r, R_MIPS_LO16);
		if (!uses_gp(t, r))
			continue;
		if (!is_right(t, r, &p))
			mismatch(t, "the use of $gp at %#" PRIx64 " is wrong",
			    place_of(t, r));
		cancel(&t->object, r);
		t->used_got = true;
	}
	free(p.highs);
	return p.gp - GP_OFFSET;
}

static bool
step(const struct trial *t, struct cpu *cpu)
{
	uint64_t code = fetch_in_stub(t, cpu->pc);

	cpu->pc += 4;
	if (code >> 16 == 0x3c19) /* lui $t9 */
		cpu->ip = sign_extend(code << 16, 32);
	else if (code >> 16 == (t->object.wide ? 0x6739 : 0x2739))
		cpu->ip += sign_extend(code, 16); /* daddiu or addiu */
	else if (code == 0x0019cc38) /* dsll $t9, 16 */
		cpu->ip <<= 16;
	else if (code == 0x03200009 && fetch_in_stub(t, cpu->pc) == 0)
		cpu->pc = wrap(t, cpu->ip); /* jalr $zero, $t9; nop */
	else
		return false;
	return true;
}

static unsigned
branch_bits(const struct relocation *r)
{
	if (r->type == R_MIPS_PC16)
		return 16;
	return r->type == PC21_S2 ? 21 : 26;
}

static void
follow_branch(struct trial *t, struct relocation *r)
{
	const uint64_t next = place_of(t, r) + 4, region = (1 << 28) - 1;
	const uint32_t field = (1U << branch_bits(r)) - 1;
	uint64_t target = sign_extend(fetch(t, next - 4), branch_bits(r)) << 2;
	uint64_t wanted = t->symbols[r->symbol].address +
	    addend_of(t, r, branch_bits(r), 2);

	if (r->type == R_MIPS_26) {
		target = (next & ~region) | (target & region);
	} else {
		target += next;
		wanted += 4;
	}
	if (!in_stub(t, target))
		return;
	check_arrival(t, r, target, wrap(t, wanted));
	take_bits(t, r, t->object.big, field);
}

#define COMMON                                                      \
	.machine = EM_MIPS, .linker = GNU_LD, .names_gp = names_gp, \
	.follow_got = follow_gp, .far = 1 << 28,                    \
	.branches = { R_MIPS_26, PC26_S2, PC21_S2, R_MIPS_PC16 },   \
	.follow_branch = follow_branch, .step = step

static const struct model o32 = { COMMON, .base = 0xc0120000 };
MODEL(o32);

static const struct model n64 = { COMMON, .wide = true,
	.linker_flags = { "-melf64btsmip" }, .base = 0xffffffffc0120000 };
MODEL(n64);
