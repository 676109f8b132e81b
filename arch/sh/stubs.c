/* The stub for a BRA or BSR that does not reach. It changes no register. */
#include <handler.h>

/* The instruction after a jump runs before the jump is taken. */
static void
write_jump(const struct kld_stub *stub)
{
	kld_put(stub->bytes, 2, 0x2f06); /* mov.l r0,@-r15 */
	kld_put(stub->bytes + 2, 2, 0xd001); /* mov.l the word below,r0 */
	kld_put(stub->bytes + 4, 2, 0x402b); /* jmp @r0 */
	kld_put(stub->bytes + 6, 2, 0x60f6); /* mov.l @r15+,r0 */
	kld_put(stub->bytes + 8, 4, stub->destination);
}

KLD_ONLY_STUB(write_jump)
