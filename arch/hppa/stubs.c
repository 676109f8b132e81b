/* The stub for a far call. It changes only %r1, which every call may. */
#include <handler.h>

#define LDIL_R1	    0x20200000U
#define BE_N_SR4_R1 0xe0202002U /* be,n 0(%sr4, %r1) */

static void
write_jump(const struct kld_stub *stub)
{
	static const struct kld_howto left = { .field = LEFT, .bits = 32 };
	static const struct kld_howto right = { .field = RIGHT_17, .bits = 19 };

	kld_put(stub->bytes, 4,
	    LDIL_R1 | hppa_shuffle(&left, stub->destination, false));
	kld_put(stub->bytes + 4, 4,
	    BE_N_SR4_R1 |
		hppa_shuffle(&right, stub->destination & 0x7ff, false));
}

KLD_ONLY_STUB(write_jump)
