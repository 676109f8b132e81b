/* Veneers, landing pads for them, and detours round erratum 843419. */
#include <handler.h>

#define LDR_X16_LITERAL 0x58000050U /* from 8 bytes on */
#define BR_X16		0xd61f0200U
#define BRANCH		0x14000000U
#define BTI_C		0xd503245fU
#define BTI_J		0xd503249fU
#define BTI_JC		0xd50324dfU
#define PACIASP		0xd503233fU
#define PACIBSP		0xd503237fU

static void
write_branch(unsigned char *bytes, kld_word_t from, kld_word_t to)
{
	A64_STORE(bytes, kld_insert(BRANCH, 0x03ffffff, (to - from) >> 2));
}

static void
write_veneer(const struct kld_stub *stub)
{
	A64_STORE(stub->bytes, LDR_X16_LITERAL);
	A64_STORE(stub->bytes + 4, BR_X16);
	kld_put(stub->bytes + 8, 8, stub->destination);
}

KLD_PER_TARGET const struct kld_stub_kind *
cpu_stub_kind(const struct kld_howto *howto KLD_UNUSED,
    const struct kld_fixup *fixup KLD_UNUSED, kld_word_t destination)
{
	static const struct kld_stub_kind veneer = { "veneer", 16,
		write_veneer };

	return destination % 4 == 0 ? &veneer : NULL;
}

static void
write_pad(const struct kld_stub *stub)
{
	A64_STORE(stub->bytes, BTI_C);
	write_branch(stub->bytes + 4, stub->address + 4, stub->destination);
}

KLD_PER_TARGET const struct kld_stub_kind *
cpu_landing_pad(const unsigned char *code)
{
	static const struct kld_stub_kind pad = { "pad", 8, write_pad };

	switch (A64_FETCH(code)) {
	case BTI_C:
	case BTI_J:
	case BTI_JC:
	case PACIASP:
	case PACIBSP:
		return NULL;
	default:
		return &pad;
	}
}

/* The destination is the instruction that will move to the first word. */
static void
write_way_back(const struct kld_stub *stub)
{
	write_branch(stub->bytes + 4, stub->address + 4, stub->destination + 4);
}

KLD_PER_TARGET const struct kld_stub_kind *
cpu_detour_kind(void)
{
	static const struct kld_stub_kind detour = { "detour", 8,
		write_way_back };

	return &detour;
}

/* The erratum needs a load or store after the ADRP, so a stub is safe. */
KLD_PER_TARGET bool
cpu_detour(struct kld_fixup *fixup, unsigned char *stub, kld_word_t address)
{
	if (!kld_fits(address - fixup->place, KLD_RANGE_MAGNITUDE, 27))
		return false;
	A64_STORE(stub, A64_FETCH(fixup->bytes));
	write_branch(fixup->bytes, fixup->place, address);
	fixup->bytes = stub;
	fixup->place = address;
	fixup->features &= ~KLD_AARCH64_ERRATUM_843419;
	return true;
}
