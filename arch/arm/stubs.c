/*
 * The stubs. Each is entered in its caller's instruction set, and uses only
 * what its CPU has. It ends with its destination as a literal or, in
 * execute-only text, builds that from the immediates of its instructions.
 */
#include <handler.h>

#define LDR_PC_NEXT  0xe51ff004U /* ldr pc, [pc, #-4] */
#define LDR_IP_AFTER 0xe59fc000U /* ldr ip, [pc] */
#define BX_IP	     0xe12fff1cU
#define MOV_PC_IP    0xe1a0f00cU
#define MOV_IP	     0xe3a0c000U /* mov ip, #0 */
#define ORR_IP	     0xe38cc000U /* orr ip, ip, #0 */
#define MOVW_IP	     0xe300c000U
#define MOVT_IP	     0xe340c000U

/* Stubs are written in the order that the CPU fetches. */
#define BIG_CODE(stub) (KLD_BIG_ENDIAN && !((stub)->features & KLD_ARM_BE8))

static void
write_arm(const struct kld_stub *stub, unsigned offset, uint32_t instruction)
{
	KLD_STORE(32, stub->bytes + offset, instruction, BIG_CODE(stub));
}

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
	write_arm(stub, 0, LDR_PC_NEXT);
	kld_put(stub->bytes + 4, 4, stub->destination);
}

static void
write_exchange(const struct kld_stub *stub)
{
	write_arm(stub, 0, LDR_IP_AFTER);
	write_arm(stub, 4, BX_IP);
	kld_put(stub->bytes + 8, 4, stub->destination);
}

/* Thumb-1 cannot load pc, so it turns to ARM: bx pc; nop */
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

static void
write_pure_moves(const struct kld_stub *stub)
{
	write_arm(stub, 0, arm_encode(A_MOV, MOVW_IP, stub->destination));
	write_arm(stub, 4, arm_encode(A_MOV, MOVT_IP, stub->destination >> 16));
	write_arm(stub, 8, BX_IP);
}

/* An immediate is a byte, rotated right by twice the 4 bits above it. */
static void
write_pure_bytes(const struct kld_stub *stub)
{
	for (unsigned i = 0; i < 4; i++)
		write_arm(stub, 4 * i,
		    (i == 0 ? MOV_IP : ORR_IP) | (16 - 4 * i) % 16 << 8 |
			(stub->destination >> 8 * i & 0xff));
	write_arm(stub, 16, stub->features & KLD_ARM_THUMB ? BX_IP : MOV_PC_IP);
}

static void
write_thumb1_pure(const struct kld_stub *stub)
{
	write_through_arm(stub, write_pure_bytes);
}

/* movw ip, #low; movt ip, #high; bx ip; nop */
static void
write_thumb_pure_moves(const struct kld_stub *stub)
{
	for (unsigned i = 0; i < 2; i++) {
		uint32_t move = arm_encode(T_MOV, 0xf2400c00U | i << 23,
		    stub->destination >> 16 * i);

		write_thumb(stub, 4 * i, (uint16_t)(move >> 16),
		    (uint16_t)move);
	}
	write_thumb(stub, 8, 0x4760, 0x46c0);
}

/*
 * push {r0, r1}; movs r0, #byte; then three times lsls r0, #8; adds r0, #byte;
 * and last str r0, [sp, #4]; pop {r0, pc}. No flag lives across a call.
 */
static void
write_thumb_pure_pop(const struct kld_stub *stub)
{
	for (unsigned i = 0; i < 4; i++)
		write_thumb(stub, 4 * i, i == 0 ? 0xb403 : 0x0200,
		    (uint16_t)((i == 0 ? 0x2000 : 0x3000) |
			(stub->destination >> (24 - 8 * i) & 0xff)));
	write_thumb(stub, 16, 0x9001, 0xbd01);
}

static const struct kld_stub_kind *
pure_stub_kind(bool thumb, unsigned features)
{
	static const struct kld_stub_kind
	    moves = { "arm", 12, write_pure_moves },
	    bytes = { "arm", 20, write_pure_bytes },
	    thumb1 = { "thumb", ARM_LARGEST_PURE_STUB, write_thumb1_pure },
	    thumb_moves = { "thumb", 12, write_thumb_pure_moves },
	    thumb_pop = { "thumb", 20, write_thumb_pure_pop };

	if (ARM_HAS_ARM_STATE && !thumb)
		return arm_has_movw(features) ? &moves : &bytes;
	if (arm_has_movw(features))
		return &thumb_moves;
	return arm_has(features, KLD_ARM_THUMB_ONLY) ? &thumb_pop : &thumb1;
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

	if (needs_bx && !arm_has(features, KLD_ARM_THUMB))
		return NULL;
	if (features & KLD_ARM_EXECUTE_ONLY)
		return pure_stub_kind(cpu_mode(howto), features);
	if (ARM_HAS_ARM_STATE && !cpu_mode(howto))
		return needs_bx ? &exchange : &load;
	if (arm_has(features, KLD_ARM_THUMB2))
		return &thumb2_load;
	if (arm_has(features, KLD_ARM_THUMB_ONLY))
		return &thumb_pop;
	return needs_bx ? &thumb1_exchange : &thumb1_load;
}
