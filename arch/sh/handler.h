/*
 * SuperH. An instruction is 16 bits, with no room for an address. So code loads
 * each address or distance from a word that lies among the instructions, and
 * those words are all that a compiler needs relocated. They reach everywhere.
 * Only BRA and BSR, in assembly, may need a stub: they reach 4 KiB, and count
 * from four bytes on, which the addend allows for.
 *
 * The tables are RELA, yet the assembler leaves most addends in the field, so
 * the two are added.
 */
#ifndef SH_HANDLER_H
#define SH_HANDLER_H

#define KLD_WORD_BITS	32
#define CPU_NAME	"SuperH"
#define CPU_MACHINE	42
#define CPU_TYPE_PREFIX "R_SH_"

#include "../../sys/kobj/howto.h"
#include "abi.h"

enum {
	BRANCH = KLD_FIRST_CPU_FIELD,
	MARKED /* a distance within the section, which is filled in already */
};

#define CPU_FIELD_SIZE(field) 2U
#define CPU_ADDS_FIELDS	      1

#define CPU_HAS_BIAS
#define cpu_bias(howto) 4U

KLD_INLINE kld_word_t
cpu_get(const struct kld_howto *howto, const unsigned char *bytes)
{
	return howto->field == BRANCH ?
	    kld_sign_extend(kld_get(bytes, 2) << 1, 13) :
	    0;
}

KLD_INLINE void
cpu_put(const struct kld_howto *howto, unsigned char *bytes, kld_word_t value)
{
	if (howto->field == BRANCH)
		kld_put(bytes, 2,
		    kld_insert(kld_get(bytes, 2), 0x0fff, value >> 1));
}

KLD_INLINE enum kld_verdict
cpu_apply(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	enum kld_verdict verdict = kld_check(howto, value);

	if (howto->field == MARKED &&
	    fixup->symbol != fixup->place - fixup->offset)
		return KLD_OUT_OF_RANGE;
	if (verdict == KLD_APPLIED)
		cpu_put(howto, fixup->bytes, value);
	return verdict;
}

/* The usual call reaches everywhere, so a module need not be near. */
#define CPU_STUB_SIZE	    12U
#define cpu_reach(features) 0U

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *howto,
    const struct kld_fixup *, kld_word_t destination);

#endif
