/* A stub is a jump through t1, which any tail call may change too. */
#include <handler.h>

#define LUI_T1	 0x00000337U
#define AUIPC_T1 0x00000317U
#define LD_T1	 0x01033303U /* from 16 bytes past t1 */
#define JR_T1	 0x00030067U

static void
write_jump(const struct kld_stub *stub)
{
	if (KLD_WORD == 4) {
		RV_STORE(32, stub->bytes, LUI_T1);
		RV_STORE(32, stub->bytes + 4, JR_T1);
		rv_put(U_AND_I, stub->bytes, stub->destination);
	} else {
		RV_STORE(32, stub->bytes, AUIPC_T1);
		RV_STORE(32, stub->bytes + 4, LD_T1);
		RV_STORE(32, stub->bytes + 8, JR_T1);
		kld_put(stub->bytes + 16, KLD_WORD, stub->destination);
	}
}

KLD_PER_TARGET const struct kld_stub_kind *
cpu_stub_kind(const struct kld_howto *howto KLD_UNUSED,
    const struct kld_fixup *fixup, kld_word_t destination KLD_UNUSED)
{
	static const struct kld_stub_kind jump = { "jump", CPU_STUB_SIZE,
		write_jump };

	return fixup->type & RV_LINKS_T1 ? NULL : &jump;
}
