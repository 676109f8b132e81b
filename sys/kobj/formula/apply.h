/*
 * Carrying out what a howto describes. These are inline so that the compiler
 * can fold a constant howto into a few instructions.
 */
#ifndef KOBJ_FORMULA_APPLY_H
#define KOBJ_FORMULA_APPLY_H

#include "../target.h"

#define KLD_PAGE_OF(address) ((address) & ~(kld_word_t)0xfff)

/* Where a relocation's addend is. */
enum kld_addend_source {
	KLD_IN_FIELD,
	KLD_IN_ENTRY,
	KLD_IN_CREL, /* in the entry, but perhaps without the bias */
	KLD_IN_BOTH /* in the entry, plus the field if that is plain data */
};

#define KLD_IN_RELA (CPU_ADDS_FIELDS ? KLD_IN_BOTH : KLD_IN_ENTRY)

KLD_INLINE bool
kld_is_pc_relative(const struct kld_howto *howto)
{
	return howto->origin == KLD_ORIGIN_P ||
	    howto->origin == KLD_ORIGIN_P_WORD ||
	    howto->origin == KLD_ORIGIN_P_PAGE ||
	    howto->origin == KLD_ORIGIN_P_END;
}

KLD_INLINE bool
kld_needs_slot(const struct kld_howto *howto)
{
	return howto->operand == KLD_OPERAND_SLOT ||
	    howto->operand == KLD_OPERAND_SLOT_A ||
	    (CPU_HAS_OPERAND(SLOT_HA) && howto->operand == KLD_OPERAND_SLOT_HA);
}

/* Whether the operand is the symbol's address, and not something made of it. */
KLD_INLINE bool
kld_takes_address(const struct kld_howto *howto)
{
	return howto->operand == KLD_OPERAND_S ||
	    howto->operand == KLD_OPERAND_ST;
}

#define KLD_USES_GOT(operand, origin)                                         \
	((operand) == KLD_OPERAND_GOT || (operand) == KLD_OPERAND_GP ||       \
	    (operand) == KLD_OPERAND_SLOT ||                                  \
	    (CPU_HAS_OPERAND(SLOT_HA) && (operand) == KLD_OPERAND_SLOT_HA) || \
	    (operand) == KLD_OPERAND_SLOT_A || (origin) == KLD_ORIGIN_GOT ||  \
	    (origin) == KLD_ORIGIN_GOT_PAGE || (origin) == KLD_ORIGIN_GP)

KLD_INLINE bool
kld_uses_got(const struct kld_howto *howto)
{
	return KLD_USES_GOT(howto->operand, howto->origin);
}

/* Whether any row has an operand that is no address, or uses the GOT. */
#define KLD_HAS_OTHER_OPERANDS \
	(KLD_OPERANDS_IN_USE & ~(1 << KLD_OPERAND_S | 1 << KLD_OPERAND_ST))
#define KLD_HAS_GOT_ROWS                                  \
	(KLD_HAS_OTHER_OPERANDS || CPU_HAS_ORIGIN(GOT) || \
	    CPU_HAS_ORIGIN(GOT_PAGE) || CPU_HAS_ORIGIN(GP))

KLD_INLINE bool
kld_is_call(const struct kld_howto *howto,
    const struct kld_fixup *fixup KLD_UNUSED)
{
	return howto->use == KLD_USE_CALL ||
	    (howto->use == KLD_USE_MAYBE_CALL && cpu_is_call(howto, fixup));
}

KLD_INLINE bool
kld_may_use_stub(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	return CPU_STUB_SIZE != 0 &&
	    (kld_is_call(howto, fixup) || howto->use == KLD_USE_PLT);
}

KLD_INLINE kld_word_t
kld_get_data(const struct kld_howto *howto, const unsigned char *bytes)
{
	if (howto->size == 0)
		return 0;
	return kld_sign_extend(kld_get(bytes, howto->size), 8U * howto->size);
}

/* The addend that a field holds, under REL's rules. */
KLD_INLINE kld_word_t
kld_get_addend(const struct kld_howto *howto, const unsigned char *bytes)
{
	return kld_is_data(howto) ? kld_get_data(howto, bytes) :
				    cpu_get(howto, bytes);
}

/* The inverse, for an addend that fits. */
KLD_INLINE void
kld_put_addend(const struct kld_howto *howto, unsigned char *bytes,
    kld_word_t addend)
{
	if (!kld_is_data(howto))
		cpu_put(howto, bytes, addend);
	else if (howto->size != 0)
		kld_put(bytes, howto->size, addend);
}

KLD_INLINE bool
kld_may_omit_bias(const struct kld_howto *howto)
{
	return kld_is_pc_relative(howto) && CPU_CREL_OMITS_BIAS &&
	    cpu_bias(howto) != 0;
}

/*
 * On one CPU, LLVM's CREL leaves the bias of the program counter in the field
 * and out of the addend. A producer that follows the ABI leaves the field
 * zero, or else equal to the addend.
 */
KLD_INLINE kld_word_t
kld_addend(const struct kld_howto *howto, const unsigned char *bytes,
    kld_word_t stated, enum kld_addend_source source)
{
	kld_word_t bias = cpu_bias(howto);

	if (cpu_ignores_addend(howto))
		return 0;
	if (KLD_CONFIG_PLAIN && source == KLD_IN_FIELD)
		return kld_get_addend(howto, bytes);
	if ((source == KLD_IN_BOTH ||
		(CPU_ADDS_FIELDS && source == KLD_IN_CREL)) &&
	    kld_is_data(howto))
		return stated + kld_get_data(howto, bytes);
	if (KLD_CONFIG_RARE && source == KLD_IN_CREL &&
	    kld_may_omit_bias(howto) && stated != -bias &&
	    kld_get_addend(howto, bytes) == -bias)
		return stated - bias;
	return stated;
}

KLD_INLINE kld_word_t
kld_origin(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	unsigned origin = howto->origin;

	if (origin == KLD_ORIGIN_P)
		return fixup->place;
	if (CPU_HAS_ORIGIN(P_WORD) && origin == KLD_ORIGIN_P_WORD)
		return fixup->place & ~(kld_word_t)3;
	if (CPU_HAS_ORIGIN(P_PAGE) && origin == KLD_ORIGIN_P_PAGE)
		return KLD_PAGE_OF(fixup->place);
	if (CPU_HAS_ORIGIN(P_END) && origin == KLD_ORIGIN_P_END)
		return fixup->place + howto->size;
	if (CPU_HAS_ORIGIN(GOT) && origin == KLD_ORIGIN_GOT)
		return fixup->got;
	if (CPU_HAS_ORIGIN(GOT_PAGE) && origin == KLD_ORIGIN_GOT_PAGE)
		return KLD_PAGE_OF(fixup->got);
	if (CPU_HAS_ORIGIN(GP) && origin == KLD_ORIGIN_GP)
		return fixup->got + CPU_GP_OFFSET;
	return 0;
}

/* For an operand that is no address, the caller has put it in the symbol. */
KLD_INLINE kld_word_t
kld_value(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	kld_word_t mode = fixup->symbol & (fixup->function & CPU_MODE_BIT);
	kld_word_t operand = fixup->symbol - mode + fixup->addend;

	if (howto->operand == KLD_OPERAND_ST)
		operand |= mode;
	if ((CPU_HAS_RANGE(LOW_HA) && howto->range == KLD_RANGE_LOW_HA) ||
	    (CPU_HAS_RANGE(SIGNED_HA) && howto->range == KLD_RANGE_SIGNED_HA))
		operand += (kld_word_t)1 << howto->shift >> 1;
	return operand - kld_origin(howto, fixup);
}

KLD_INLINE enum kld_verdict
kld_apply(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	kld_word_t value = kld_value(howto, fixup);
	enum kld_verdict verdict;

	if (!kld_is_data(howto))
		return cpu_apply(howto, fixup, value);
	if ((verdict = kld_check(howto, value)) == KLD_APPLIED)
		kld_put(fixup->bytes, howto->size, value >> howto->shift);
	return verdict;
}

/* The addend of a branch to the symbol itself. */
KLD_INLINE kld_word_t
kld_direct_addend(const struct kld_howto *howto)
{
	return howto->use == KLD_USE_PLT ? 0 : -(kld_word_t)cpu_bias(howto);
}

/* Send a branch to an address in the module, in the branch's own mode. */
KLD_INLINE void
kld_aim(const struct kld_howto *howto, struct kld_fixup *fixup,
    kld_word_t address)
{
	fixup->symbol = address | cpu_mode(howto);
	fixup->function = true;
	if (howto->use != KLD_USE_PLT)
		fixup->addend = kld_direct_addend(howto);
}

#endif
