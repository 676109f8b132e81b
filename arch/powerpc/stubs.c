/*
 * The stub for a branch that does not reach, and the detour that finds the GOT.
 *
 * The ABI lets a stub change r0, r11 and r12, but gcc's -Os keeps values in
 * them across a call to _savefpr_N and its relatives. So these save the
 * register that they use, and the stub changes only the count register.
 */
#include <handler.h>

#define MTCTR_R12 0x7d8903a6U
#define MTLR_R12  0x7d8803a6U
#define BCTR	  0x4e800420U
#define B	  0x48000000U

/* A conditional branch without this bit counts down the count register. */
#define KEEPS_COUNT 0x00800000U

static void
write_code(unsigned char *bytes, kld_word_t address, uint32_t move,
    uint32_t leave)
{
	kld_put(bytes, 4, 0x9421fff0); /* stwu r1,-16(r1) */
	kld_put(bytes + 4, 4, 0x91810008); /* stw r12,8(r1) */
	kld_put(bytes + 8, 4, 0x3d800000 | address >> 16); /* lis r12 */
	kld_put(bytes + 12, 4, 0x618c0000 | (address & 0xffff)); /* ori r12 */
	kld_put(bytes + 16, 4, move);
	kld_put(bytes + 20, 4, 0x81810008); /* lwz r12,8(r1) */
	kld_put(bytes + 24, 4, 0x38210010); /* addi r1,r1,16 */
	kld_put(bytes + 28, 4, leave);
}

static void
write_jump(const struct kld_stub *stub)
{
	write_code(stub->bytes, stub->destination, MTCTR_R12, BCTR);
}

KLD_PER_TARGET const struct kld_stub_kind *
cpu_stub_kind(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t destination KLD_UNUSED)
{
	static const struct kld_stub_kind jump = { "jump", 32, write_jump };
	bool counts = howto->bits == 16 &&
	    !(kld_get(fixup->bytes, 4) & KEEPS_COUNT);

	return counts ? NULL : &jump;
}

/* Only cpu_detour() is told where the GOT is, so it writes the code. */
static void
write_nothing(const struct kld_stub *stub KLD_UNUSED)
{
}

KLD_PER_TARGET const struct kld_stub_kind *
cpu_detour_kind(void)
{
	static const struct kld_stub_kind detour = { "detour", 32,
		write_nothing };

	return &detour;
}

KLD_PER_TARGET bool
cpu_detour(struct kld_fixup *fixup, unsigned char *stub, kld_word_t address)
{
	kld_word_t back = fixup->place + 4 - (address + 28);

	if (!kld_fits(back, KLD_RANGE_SIGNED, 26))
		return false;
	write_code(stub, fixup->got, MTLR_R12, kld_insert(B, 0x03fffffc, back));
	fixup->symbol = address;
	fixup->addend = 0;
	return true;
}
