/*
 * SPARC, with words of 32 or 64 bits. An instruction is one word, and nearly
 * always has its immediate at the low end. SETHI loads the high 22 bits of 32,
 * and a later instruction adds the low 10, so no half carries into another.
 * A wider address takes more pieces of the same kind.
 *
 * SETHI clears the top of a 64-bit register. For a negative number it loads
 * the complement, which an XOR with a negative immediate then turns back.
 *
 * A CALL reaches 2 GiB each way, so only 64-bit code can need a stub.
 */
#ifndef SPARC_HANDLER_H
#define SPARC_HANDLER_H

#ifndef KLD_WORD_BITS
#define KLD_WORD_BITS (__SIZEOF_POINTER__ * 8)
#endif
#define CPU_TYPE_PREFIX "R_SPARC_"

#include "../../sys/kobj/howto.h"
#include "abi.h"

#if KLD_WORD_BITS == 32
#define CPU_NAME       "SPARC"
#define CPU_MACHINE    2
#define EM_SPARC32PLUS 18
#define CPU_IS_MACHINE(machine) \
	((machine) == CPU_MACHINE || (machine) == EM_SPARC32PLUS)
#else
#define CPU_NAME      "SPARC64"
#define CPU_MACHINE   43

/* The rest of the type is a second addend, for OLO10. */
#define CPU_TYPE_MASK 0xffU

#define CPU_STUB_SIZE	    24U
#define cpu_reach(features) (1UL << 31)

KLD_PER_TARGET const struct kld_stub_kind *cpu_stub_kind(const struct kld_howto
							     *howto,
    const struct kld_fixup *, kld_word_t destination);
#endif

/* Such a symbol declares that the code uses a global register. */
#define STT_SPARC_REGISTER 13
#define CPU_HAS_DECLARATIONS
#define cpu_is_declaration(type) ((type) == STT_SPARC_REGISTER)

enum {
	IMM = KLD_FIRST_CPU_FIELD, /* as many bits as the shift leaves */
	DISP16, /* these two are in two pieces */
	DISP10,
	HIX, /* a SETHI and an XOR, for a number of either sign */
	LOX,
	HIX_NEG, /* the same, for one that must be negative */
	LOX_NEG,
	ADD_OR_LOX, /* an ADD, which becomes that XOR if it has to */
	LOW_PLUS /* the low bits, plus the second addend */
};

#define CPU_FIELD_SIZE(field) 4U

#define SIMM13	    0x00001fffU
#define SIMM13_SIGN 0x00001c00U /* its bits above the low 10 */
#define IMM22	    0x003fffffU
#define OPERATION   0xc1f82000U /* of arithmetic with an immediate */
#define OP_ADD	    0x80002000U
#define OP_OR	    0x80102000U
#define OP_XOR	    0x80182000U
#define OP_SETHI    0x01000000U

#define IS_CALL(bytes) (*(bytes) >> 6 == 1)
#define RS1_OF(code)   ((code) >> 14 & 31)
#define RD(number)     ((number) << 25)

/* The bit of a value above those that the field holds. */
KLD_INLINE unsigned
sparc_top(const struct kld_howto *howto)
{
	return howto->field == HIX || howto->field == HIX_NEG ? 32 :
								howto->bits;
}

KLD_INLINE kld_word_t
cpu_get(const struct kld_howto *howto, const unsigned char *bytes)
{
	kld_word_t code = kld_get(bytes, 4);

	if (howto->field == DISP16)
		code = (code >> 6 & 0xc000) | (code & 0x3fff);
	else if (howto->field == DISP10)
		code = (code >> 11 & 0x300) | (code >> 5 & 0xff);
	return kld_sign_extend(code << howto->shift, sparc_top(howto));
}

KLD_INLINE void
sparc_insert(unsigned char *bytes, kld_word_t mask, kld_word_t bits)
{
	kld_put(bytes, 4,
	    kld_insert((uint32_t)kld_get(bytes, 4), (uint32_t)mask, bits));
}

KLD_INLINE void
cpu_put(const struct kld_howto *howto, unsigned char *bytes, kld_word_t value)
{
	kld_word_t mask = kld_low_bits(~(kld_word_t)0, sparc_top(howto));
	kld_word_t bits = value >> howto->shift;

	if (howto->field == DISP16)
		sparc_insert(bytes, 0x303fff,
		    (bits & 0xc000) << 6 | (bits & 0x3fff));
	else if (howto->field == DISP10)
		sparc_insert(bytes, 0x181fe0,
		    (bits & 0x300) << 11 | (bits & 0xff) << 5);
	else
		sparc_insert(bytes, mask >> howto->shift, bits);
}

/*
 * Position-independent code finds its GOT with a SETHI and then an ADD or an
 * OR, which may have a CALL between them. In 64 bits those cannot count
 * backwards, as they must from .init.text, so the second becomes an XOR.
 */
KLD_INLINE bool
sparc_turn_to_xor(const struct kld_fixup *fixup)
{
	kld_word_t code = kld_get(fixup->bytes, 4), was = code & OPERATION;
	size_t back = fixup->offset >= 8 && IS_CALL(fixup->bytes - 4) ? 8 : 4;

	if ((was != OP_ADD && was != OP_OR && was != OP_XOR) ||
	    fixup->offset < back ||
	    (kld_get(fixup->bytes - back, 4) & ~IMM22) !=
		(OP_SETHI | RD(RS1_OF(code))))
		return false;
	sparc_insert(fixup->bytes, OPERATION, OP_XOR);
	return true;
}

KLD_INLINE enum kld_verdict
cpu_apply(const struct kld_howto *howto, const struct kld_fixup *fixup,
    kld_word_t value)
{
	const unsigned field = howto->field;
	const bool negative = kld_is_negative(value);
	enum kld_verdict verdict = kld_check(howto, value);

	if (verdict != KLD_APPLIED)
		return verdict;
	if (KLD_WORD == 8 && field == LOW_PLUS) {
		value = (value & 0x3ff) + kld_sign_extend(fixup->type >> 8, 24);
		if (!kld_fits(value, KLD_RANGE_SIGNED, 13))
			return KLD_OUT_OF_RANGE;
		sparc_insert(fixup->bytes, SIMM13, value);
	} else if (field == HIX || field == HIX_NEG) {
		if (field == HIX_NEG && !negative)
			return KLD_OUT_OF_RANGE;
		cpu_put(howto, fixup->bytes, negative ? ~value : value);
	} else if (field == LOX || field == LOX_NEG || field == ADD_OR_LOX) {
		if (KLD_WORD == 8 && field == ADD_OR_LOX && negative &&
		    !sparc_turn_to_xor(fixup))
			return KLD_OUT_OF_RANGE;
		sparc_insert(fixup->bytes, SIMM13,
		    (value & 0x3ff) |
			(negative || field == LOX_NEG ? SIMM13_SIGN : 0));
	} else {
		cpu_put(howto, fixup->bytes, value);
	}
	return KLD_APPLIED;
}

#endif
