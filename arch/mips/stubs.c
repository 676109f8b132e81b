/* The stub for a call to another region, or to PIC. It changes only $t9. */
#include <handler.h>

#define LUI_T9	 0x3c190000U
#define ADD_T9	 (KLD_WORD_BITS == 64 ? 0x67390000U : 0x27390000U)
#define SHIFT_T9 0x0019cc38U /* dsll $t9, $t9, 16 */
#define JUMP_T9	 0x03200009U /* jalr $zero, $t9, since release 6 has no jr */
#define NOP	 0U

static void
write_jump(const struct kld_stub *stub)
{
	/*
	 * The CPU adds each 16-bit piece as signed. Adding the sign bits
	 * carries into the next piece to make up for that, and the XOR restores
	 * them.
	 */
	const kld_word_t signs = (kld_word_t)0x8000800080008000U;
	const kld_word_t pieces = (stub->destination + signs) ^ signs;
	unsigned char *next = stub->bytes;

	kld_put(next, 4, LUI_T9 | pieces >> (KLD_WORD_BITS - 16));
	for (int shift = KLD_WORD_BITS - 32; shift >= 0; shift -= 16) {
		kld_put(next + 4, 4, ADD_T9 | (pieces >> shift & 0xffff));
		kld_put(next += 8, 4, shift != 0 ? SHIFT_T9 : JUMP_T9);
	}
	kld_put(next + 4, 4, NOP);
}

KLD_ONLY_STUB(write_jump)
