/* The stub for a short branch that does not reach. It changes no register. */
#include <handler.h>

#define JMP_ABSOLUTE 0x4ef9U
#define ILLEGAL	     0x4afcU

static void
write_jump(const struct kld_stub *stub)
{
	kld_put(stub->bytes, 2, JMP_ABSOLUTE);
	kld_put(stub->bytes + 2, 4, stub->destination);
	kld_put(stub->bytes + 6, 2, ILLEGAL);
}

/* An operand can look like a branch's opcode, so PC16 must name a function. */
KLD_PER_TARGET const struct kld_stub_kind *
cpu_stub_kind(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t destination KLD_UNUSED)
{
	static const struct kld_stub_kind jump = { "jump", 8, write_jump };

	return howto->use == KLD_USE_PLT || fixup->function ||
		fixup->symbol == 0 ?
	    &jump :
	    NULL;
}
