/* Carrying out what a howto describes. */
#ifndef KOBJ_APPLY_H
#define KOBJ_APPLY_H

#include "target.h"

#define KLD_PAGE_OF(address) ((address) & ~(kld_word_t)0xfff)

KLD_INLINE bool
kld_is_pc_relative(const struct kld_howto *howto)
{
	return howto->origin >= KLD_ORIGIN_P;
}

/* The addend that a field holds, under REL's rules. */
KLD_INLINE kld_word_t
kld_get_addend(const struct kld_howto *howto, const unsigned char *bytes)
{
	if (howto->field >= KLD_FIRST_CPU_FIELD)
		return cpu_get(howto, bytes);
	if (howto->size == 0)
		return 0;
	return kld_sign_extend(kld_get(bytes, howto->size), 8U * howto->size);
}

/* The inverse, for an addend that fits. */
KLD_INLINE void
kld_put_addend(const struct kld_howto *howto, unsigned char *bytes,
    kld_word_t addend)
{
	if (howto->field >= KLD_FIRST_CPU_FIELD)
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

	if (source == KLD_IN_FIELD)
		return kld_get_addend(howto, bytes);
	if (source == KLD_IN_CREL && kld_may_omit_bias(howto) &&
	    stated != -bias && kld_get_addend(howto, bytes) == -bias)
		return stated - bias;
	return stated;
}

KLD_INLINE kld_word_t
kld_origin(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	switch (howto->origin) {
	case KLD_ORIGIN_GOT:
		return fixup->got;
	case KLD_ORIGIN_GOT_PAGE:
		return KLD_PAGE_OF(fixup->got);
	case KLD_ORIGIN_P:
		return fixup->place;
	case KLD_ORIGIN_P_WORD:
		return fixup->place & ~(kld_word_t)3;
	case KLD_ORIGIN_P_PAGE:
		return KLD_PAGE_OF(fixup->place);
	case KLD_ORIGIN_P_END:
		return fixup->place + howto->size;
	default:
		return 0;
	}
}

/* For the GOT's operands, the caller has put the address in the symbol. */
KLD_INLINE kld_word_t
kld_value(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	kld_word_t mode = fixup->symbol & (fixup->function & CPU_MODE_BIT);
	kld_word_t operand = fixup->symbol - mode + fixup->addend;

	if (howto->operand == KLD_OPERAND_ST)
		operand |= mode;
	return operand - kld_origin(howto, fixup);
}

KLD_INLINE enum kld_verdict
kld_apply(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	kld_word_t value = kld_value(howto, fixup);
	enum kld_verdict verdict;

	if (howto->field >= KLD_FIRST_CPU_FIELD)
		return cpu_apply(howto, fixup, value);
	if ((verdict = kld_check(howto, value)) == KLD_APPLIED)
		kld_put(fixup->bytes, howto->size, value);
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
