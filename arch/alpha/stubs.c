/*
 * The stub for a branch beyond 4 MiB. It leaves the function's address in $27.
 */
#include <handler.h>

static void
write_jump(const struct kld_stub *stub)
{
	kld_put(stub->bytes, 4, 0xc3600000); /* br $27, . + 4 */
	kld_put(stub->bytes + 4, 4, 0xa77b000c); /* ldq $27, 12($27) */
	kld_put(stub->bytes + 8, 4, 0x6bfb0000); /* jmp ($27) */
	kld_put(stub->bytes + 12, 4, 0x2ffe0000); /* unop */
	kld_put(stub->bytes + 16, 8, stub->destination);
}

/*
 * A branch that neither calls nor names a function gets no stub, since the code
 * that it leads to may have a value in $27.
 */
KLD_PER_TARGET const struct kld_stub_kind *
cpu_stub_kind(const struct kld_howto *howto KLD_UNUSED,
    const struct kld_fixup *fixup, kld_word_t destination KLD_UNUSED)
{
	static const struct kld_stub_kind jump = { "jump", CPU_STUB_SIZE,
		write_jump };

	return fixup->function || ALPHA_OPCODE(fixup->bytes) == OP_BSR ? &jump :
									 NULL;
}
