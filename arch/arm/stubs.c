/*
 * Trampolines. Each is entered in its caller's instruction set, ends with its
 * destination as a literal, and uses only what its CPU has.
 */
#include <handler.h>

#define LDR_PC_NEXT  0xe51ff004U /* ldr pc, [pc, #-4] */
#define LDR_IP_AFTER 0xe59fc000U /* ldr ip, [pc] */
#define BX_IP	     0xe12fff1cU

/* Stubs are written in the order that the CPU fetches. */
#define BIG_CODE(stub) (KLD_BIG_ENDIAN && !((stub)->features & KLD_ARM_BE8))

static void
write_thumb(const struct kld_stub *stub, unsigned offset, uint16_t first,
    uint16_t second)
{
	KLD_STORE(16, stub->bytes + offset, first, BIG_CODE(stub));
	KLD_STORE(16, stub->bytes + offset + 2, second, BIG_CODE(stub));
}

/* Before ARMv5, a load of pc cannot switch to Thumb. */
static void
write_load(const struct kld_stub *stub)
{
	KLD_STORE(32, stub->bytes, LDR_PC_NEXT, BIG_CODE(stub));
	kld_put(stub->bytes + 4, 4, stub->destination);
}

static void
write_exchange(const struct kld_stub *stub)
{
	KLD_STORE(32, stub->bytes, LDR_IP_AFTER, BIG_CODE(stub));
	KLD_STORE(32, stub->bytes + 4, BX_IP, BIG_CODE(stub));
	kld_put(stub->bytes + 8, 4, stub->destination);
}

/* The first Thumb cannot load pc, so it turns to ARM: bx pc; nop */
static void
write_through_arm(const struct kld_stub *stub,
    void (*write_rest)(const struct kld_stub *))
{
	struct kld_stub rest = *stub;

	write_thumb(stub, 0, 0x4778, 0x46c0);
	rest.bytes += 4;
	write_rest(&rest);
}

static void
write_thumb1_load(const struct kld_stub *stub)
{
	write_through_arm(stub, write_load);
}

static void
write_thumb1_exchange(const struct kld_stub *stub)
{
	write_through_arm(stub, write_exchange);
}

/* ldr.w pc, [pc] */
static void
write_thumb2_load(const struct kld_stub *stub)
{
	write_thumb(stub, 0, 0xf8df, 0xf000);
	kld_put(stub->bytes + 4, 4, stub->destination);
}

/* push {r0, r1}; ldr r0, [pc, #4]; str r0, [sp, #4]; pop {r0, pc} */
static void
write_thumb_pop(const struct kld_stub *stub)
{
	write_thumb(stub, 0, 0xb403, 0x4801);
	write_thumb(stub, 4, 0x9001, 0xbd01);
	kld_put(stub->bytes + 8, 4, stub->destination);
}

KLD_PER_TARGET const struct kld_stub_kind *
cpu_stub_kind(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t destination)
{
	static const struct kld_stub_kind
	    load = { "arm", 8, write_load },
	    exchange = { "arm", 12, write_exchange },
	    thumb1_load = { "thumb", 12, write_thumb1_load },
	    thumb1_exchange = { "thumb", 16, write_thumb1_exchange },
	    thumb2_load = { "thumb", 8, write_thumb2_load },
	    thumb_pop = { "thumb", 12, write_thumb_pop };
	unsigned features = fixup->features;
	bool needs_bx = (destination & 1) && !(features & KLD_ARM_BLX);

	if (needs_bx && !(features & KLD_ARM_THUMB))
		return NULL;
	if (!cpu_mode(howto))
		return needs_bx ? &exchange : &load;
	if (features & KLD_ARM_THUMB2)
		return &thumb2_load;
	if (features & KLD_ARM_THUMB_ONLY)
		return &thumb_pop;
	return needs_bx ? &thumb1_exchange : &thumb1_load;
}
