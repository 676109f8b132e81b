/*
 * PowerPC, 32 bits and big-endian. An instruction is a word, and its second
 * half is the immediate, so most fields are plain data. An address takes two
 * instructions. The second adds its half as a signed number, and the first
 * therefore has a high half that is adjusted (HA) to make up for that.
 *
 * A branch counts from its own address. B and BL reach 32 MiB, and the
 * conditional ones 32 KiB; beyond that they go through a stub.
 *
 * Position-independent code points r30 at the GOT (-fpic), or into a table of
 * its own, .got2 (-fPIC). Each call's addend tells ld which, so that a PLT
 * entry can use r30. A stub here uses no base, so that addend is ignored.
 */
#ifndef POWERPC_HANDLER_H
#define POWERPC_HANDLER_H

#define KLD_WORD_BITS	32
#define CPU_NAME	"PowerPC"
#define CPU_MACHINE	20
#define CPU_TYPE_PREFIX "R_PPC_"

#include "../../sys/kobj/howto.h"
#include "abi.h"

enum {
	BRANCH = KLD_FIRST_CPU_FIELD, /* as wide as the row says */
	TAKEN, /* the same, with a hint */
	UNTAKEN,
	LIS /* the immediate of an ADDIS, which loses its base register */
};

enum { PPC_PLTREL24 = 18, PPC_LOCAL24PC = 23, PPC_PLT16_LO = 29 };

/* Without this bit, only a backward branch is expected to be taken. */
#define PPC_OTHER_HINT 0x00200000U

#define CPU_FIELD_SIZE(field) ((field) == LIS ? 2U : 4U)

#define CPU_IGNORES_ADDENDS
#define cpu_ignores_addend(howto)                                          \
	((howto)->type == PPC_PLTREL24 || (howto)->type == PPC_PLT16_LO || \
	    (howto)->field == LIS)

/* An offset that prelinking moved into this call's addend would be lost. */
#define CPU_PARTS_ADDEND(type) ((type) == PPC_PLTREL24)

KLD_INLINE uint32_t
ppc_mask(const struct kld_howto *howto)
{
	return howto->field == LIS ? 0xffff : kld_low_bits(~3U, howto->bits);
}

KLD_INLINE kld_word_t
cpu_get(const struct kld_howto *howto, const unsigned char *bytes)
{
	return kld_sign_extend(kld_get(bytes, howto->size) & ppc_mask(howto),
	    howto->bits);
}

KLD_INLINE void
cpu_put(const struct kld_howto *howto, unsigned char *bytes, kld_word_t value)
{
	kld_put(bytes, howto->size,
	    kld_insert(kld_get(bytes, howto->size), ppc_mask(howto), value));
}

/*
 * Under -mbss-plt, code finds the GOT by calling the word before it, where ld
 * puts a BLRL. Here the GOT cannot be run, so a detour sets the link register.
 */
KLD_INLINE bool
cpu_may_detour(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	return howto->type == PPC_LOCAL24PC && fixup->symbol == fixup->got &&
	    fixup->addend == -4U;
}

KLD_INLINE enum kld_verdict
cpu_apply(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	enum kld_verdict verdict = kld_check(howto, value);

	if (cpu_may_detour(howto, fixup))
		return KLD_NEEDS_DETOUR;
	if (verdict != KLD_APPLIED)
		return verdict;
	if (howto->field == LIS) {
		if (fixup->offset < 2)
			return KLD_MISALIGNED;
		fixup->bytes[-1] &= 0xe0;
	} else if (howto->field != BRANCH) {
		bool usual = (howto->field == TAKEN) == kld_is_negative(value);

		kld_put(fixup->bytes, 4,
		    kld_insert(kld_get(fixup->bytes, 4), PPC_OTHER_HINT,
			usual ? 0 : PPC_OTHER_HINT));
	}
	cpu_put(howto, fixup->bytes, value >> howto->shift);
	return KLD_APPLIED;
}

#define CPU_STUB_SIZE	    32U
#define cpu_reach(features) (1UL << 25)

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *howto,
    const struct kld_fixup *, kld_word_t destination);

#define CPU_HAS_DETOURS
KLD_PER_TARGET const struct kld_stub_kind *cpu_detour_kind(void);
KLD_PER_TARGET bool cpu_detour(struct kld_fixup *, unsigned char *stub,
    kld_word_t address);

#endif
