/* The stub for a call beyond 2 GiB. Like a PLT entry, it changes %g1. */
#include <handler.h>

#if KLD_WORD_BITS == 64
static void
write_jump(const struct kld_stub *stub)
{
	kld_put(stub->bytes, 4, 0x83414000); /* rd %pc, %g1 */
	kld_put(stub->bytes + 4, 4, 0xc2586010); /* ldx [%g1 + 16], %g1 */
	kld_put(stub->bytes + 8, 4, 0x81c04000); /* jmp %g1 */
	kld_put(stub->bytes + 12, 4, 0x01000000); /* nop */
	kld_put(stub->bytes + 16, 8, stub->destination);
}

KLD_PER_TARGET const struct kld_stub_kind *
cpu_stub_kind(const struct kld_howto *howto KLD_UNUSED,
    const struct kld_fixup *fixup KLD_UNUSED, kld_word_t destination KLD_UNUSED)
{
	static const struct kld_stub_kind jump = { "jump", CPU_STUB_SIZE,
		write_jump };

	return &jump;
}
#endif
