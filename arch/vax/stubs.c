/*
 * The lazy stub. CALLS reads the mask of registers to save from the stub,
 * before the function is known, so the mask covers all that any function may
 * ask for: R2 to R11. R0 and R1 must stay out of it, or RET would restore
 * them over the result; but R1 may hold the address for a structure's return,
 * so they are saved around the binder.
 */
#include <handler.h>

enum { SLOT = 4, BIND = 8, KEY = 12, OBJECT = 18, BINDER = 25 };

/* clang-format off */
static const unsigned char lazy_code[CPU_LAZY_STUB_SIZE] = {
	0xfc, 0x0f,			/*	.word	0x0ffc */
	0x17, 0xff, 0, 0, 0, 0,		/* 1:	jmp	*slot */
	0xbb, 0x03,			/*	pushr	$(R0|R1) */
	0xdd, 0x8f, 0, 0, 0, 0,		/*	pushl	$key */
	0xdd, 0x8f, 0, 0, 0, 0,		/*	pushl	$object */
	0xfb, 0x02, 0x9f, 0, 0, 0, 0,	/*	calls	$2, *$binder */
	0xba, 0x03,			/*	popr	$(R0|R1) */
	0x11, 0xe1,			/*	brb	1b */
};
/* clang-format on */

KLD_PER_TARGET kld_word_t
cpu_write_lazy_stub(const struct kld_lazy_stub *stub)
{
	__builtin_memcpy(stub->bytes, lazy_code, sizeof(lazy_code));
	kld_put(stub->bytes + SLOT, 4, stub->slot - (stub->address + SLOT + 4));
	kld_put(stub->bytes + KEY, 4, stub->key);
	kld_put(stub->bytes + OBJECT, 4, stub->object);
	kld_put(stub->bytes + BINDER, 4, stub->binder);
	return stub->address + BIND;
}
