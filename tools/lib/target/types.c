/* The handler's rows in the words of the ABI, and questions about them. */
#include "unit.h"

#define OPERAND_S	"S + A"
#define OPERAND_ST	"((S + A) | T)"
#define OPERAND_SIZE	"Z + A"
#define OPERAND_GOT	"GOT + A"
#define OPERAND_GP	"GP + A"
#define OPERAND_SLOT	"GOT(S) + A"
#define OPERAND_SLOT_A	"GOT(S + A)"
#define OPERAND_SLOT_HA "GOT(High(S + A))"

#define ORIGIN_ZERO	""
#define ORIGIN_GOT	" - GOT"
#define ORIGIN_GOT_PAGE " - Page(GOT)"
#define ORIGIN_GP	" - GP"
#define ORIGIN_P	" - P"
#define ORIGIN_P_WORD	" - Pa"
#define ORIGIN_P_PAGE	" - Page(P)"
#define ORIGIN_P_END	" - (P + size)"

#define RANGE_LOW	"low"
#define RANGE_SIGNED	"signed"
#define RANGE_UNSIGNED	"unsigned"
#define RANGE_EITHER	"signed or unsigned"
#define RANGE_MAGNITUDE "a sign and"
#define RANGE_LOW_HA	"rounded, low"
#define RANGE_SIGNED_HA "rounded, signed"

#define MAIN RARE
#define REFUSED(...)
#define RARE(number, name, operand, origin, field, range, bits, shift, align, \
    use)                                                                      \
	{ CPU_TYPE_PREFIX #name, OPERAND_##operand, ORIGIN_##origin, #field,  \
		RANGE_##range, number, KLD_FIELD_SIZE((int)(field)), bits,    \
		shift, align,                                                 \
		KLD_USE_##use == KLD_USE_JUMP ||                              \
		    KLD_USE_##use == KLD_USE_CALL,                            \
		KLD_USE_##use == KLD_USE_MAYBE_CALL,                          \
		KLD_USES_GOT(KLD_OPERAND_##operand, KLD_ORIGIN_##origin),     \
		(int)(field) < KLD_FIRST_CPU_FIELD, CPU_PINS_ADDEND(number),  \
		CPU_PARTS_ADDEND(number) },

static const struct reloc_type types[] = {
#include <types.h>
	{ 0 }
};

#undef RARE
#undef REFUSED
#define RARE(...)
#define REFUSED(number, name, refusal) { CPU_TYPE_PREFIX #name, number },

static const struct refused_type refused_types[] KLD_UNUSED = {
#include <types.h>
	{ 0 }
};

#undef RARE
#undef REFUSED
#undef MAIN

/* The loader's howtos are made from the same rows. */
KLD_STAGE const struct reloc_type *
find_type(uint32_t number)
{
	const struct kld_howto *howto = kld_howto(number);

	return howto ? &types[howto - kld_howto(types[0].number)] : NULL;
}

KLD_STAGE int64_t
get_addend(uint32_t type, const unsigned char *bytes)
{
	return (kld_signed_t)kld_get_addend(kld_howto(type), bytes);
}

KLD_STAGE void
put_addend(uint32_t type, unsigned char *bytes, int64_t addend)
{
	kld_put_addend(kld_howto(type), bytes, (kld_word_t)addend);
}

KLD_STAGE bool
may_omit_bias(uint32_t type)
{
	return kld_may_omit_bias(kld_howto(type));
}
