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

KLD_ONLY_STUB(write_jump)
#endif
