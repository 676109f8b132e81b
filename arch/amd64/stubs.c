/* The stub for a call beyond 2 GiB. It changes no register. */
#include <handler.h>

static void
write_jump(const struct kld_stub *stub)
{
	/* jmp *2(%rip); int3; int3 */
	static const unsigned char code[8] = { 0xff, 0x25, 2, 0, 0, 0, 0xcc,
		0xcc };

	__builtin_memcpy(stub->bytes, code, sizeof(code));
	kld_put(stub->bytes + sizeof(code), 8, stub->destination);
}

/* A call's addend is -4. With any other, the field may be data. */
KLD_PER_TARGET const struct kld_stub_kind *
cpu_stub_kind(const struct kld_howto *howto KLD_UNUSED,
    const struct kld_fixup *fixup, kld_word_t destination)
{
	static const struct kld_stub_kind jump = { "jump", 16, write_jump };

	return destination == fixup->symbol ? &jump : NULL;
}
