/*
 * Alpha. An instruction holds only 16 bits of an address, so all code goes by
 * a global pointer, gp, which each module has for itself. A function is entered
 * with its own address in $27, adds GPDISP to that to find gp, and finds gp
 * again after each call. It loads other addresses from the GOT, and reaches its
 * own data by adding a high half and a signed low half to gp.
 *
 * A call through the GOT reaches everywhere. A BSR reaches 4 MiB each way.
 */
#ifndef ALPHA_HANDLER_H
#define ALPHA_HANDLER_H

#define KLD_WORD_BITS	64
#define CPU_NAME	"Alpha"
#define CPU_MACHINE	0x9026
#define CPU_TYPE_PREFIX "R_ALPHA_"

#include "../../sys/kobj/howto.h"

#define SHF_ALPHA_GPREL		       0x10000000U
#define CPU_GP_OFFSET		       0x8000U
#define cpu_names_gp(name)	       false
#define cpu_is_small_data(name, flags) (((flags)&SHF_ALPHA_GPREL) != 0)

#define CPU_STUB_SIZE	    24U
#define cpu_reach(features) (1UL << 22)

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *howto,
    const struct kld_fixup *, kld_word_t destination);

enum {
	IMM = KLD_FIRST_CPU_FIELD, /* as many low bits as the shift leaves */
	PAIR /* an LDAH, whose addend is the distance to its LDA */
};

#define CPU_FIELD_SIZE(field) 4U

#define OP_LDA		    0x08U
#define OP_LDAH		    0x09U
#define OP_BSR		    0x34U
#define ALPHA_OPCODE(bytes) ((bytes)[3] >> 2U)

/* REL has nowhere to keep the distance to the LDA, so it must come next. */
KLD_INLINE kld_word_t
cpu_get(const struct kld_howto *howto, const unsigned char *bytes)
{
	if (howto->field == PAIR)
		return 4;
	return kld_sign_extend(kld_get(bytes, 4) << howto->shift, howto->bits);
}

KLD_INLINE void
cpu_put(const struct kld_howto *howto, unsigned char *bytes, kld_word_t value)
{
	kld_word_t mask = kld_low_bits(~(kld_word_t)0, howto->bits);

	if (howto->field != PAIR)
		kld_put(bytes, 4,
		    kld_insert((uint32_t)kld_get(bytes, 4),
			(uint32_t)(mask >> howto->shift),
			value >> howto->shift));
}

/* A pair's addend only finds the LDA. Its two immediates are added instead. */
KLD_INLINE enum kld_verdict
cpu_apply(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	unsigned char *high = fixup->bytes, *low = NULL;
	enum kld_verdict verdict;

	if (howto->field == PAIR) {
		low = high + (kld_signed_t)fixup->addend;
		value += (kld_sign_extend(kld_get(high, 2), 16) << 16) +
		    kld_sign_extend(kld_get(low, 2), 16) - fixup->addend +
		    0x8000;
	}
	if ((verdict = kld_check(howto, value)) != KLD_APPLIED)
		return verdict;
	if (howto->field == PAIR) {
		kld_put(high, 2, value >> 16);
		kld_put(low, 2, value - 0x8000);
	} else {
		cpu_put(howto, fixup->bytes, value);
	}
	return KLD_APPLIED;
}

#define R_ALPHA_GPDISP 6U
#define R_ALPHA_BRADDR 7U
#define R_ALPHA_BRSGP  28U

/*
 * A function's st_other says that it needs no $27, or only in its first pair.
 */
#define STO_ALPHA_NOPV	     0x80U
#define STO_ALPHA_STD_GPLOAD 0x88U

/* BRSGP calls a function that shares the caller's gp, and skips its pair. */
#define CPU_REVIEWS
static inline const char *
cpu_review(struct kld_review *it)
{
	if (it->type == R_ALPHA_GPDISP &&
	    (it->offset + it->addend - it->start > it->end - it->start - 4 ||
		ALPHA_OPCODE(it->bytes + it->offset) != OP_LDAH ||
		ALPHA_OPCODE(it->bytes + (it->offset + it->addend)) != OP_LDA))
		return KLD_REASON(
		    "it does not name an LDAH and an LDA in its "
		    "section, or for flash they lie too far apart");
	if (it->type != R_ALPHA_BRSGP)
		return NULL;
	if (!it->is_own)
		return KLD_REASON(
		    "the function may lie outside the module, and "
		    "so have another gp; call it with JSR, or build without "
		    "-msmall-text");
	if (!(it->other & STO_ALPHA_NOPV))
		return KLD_REASON("the function does not say how it finds its "
				  "gp; give it a .prologue");
	if ((it->other & STO_ALPHA_STD_GPLOAD) == STO_ALPHA_STD_GPLOAD)
		it->addend += 8;
	it->type = R_ALPHA_BRADDR;
	return NULL;
}

#define EF_ALPHA_32BIT 0x1U

#define CPU_CHECKS_ABI
#define cpu_check_abi(abi, features)                                    \
	((abi)->flags & EF_ALPHA_32BIT ?                                \
		KLD_REASON("it needs every address to be below 2 GiB; " \
			   "link it without --taso") :                  \
		NULL)

#endif
