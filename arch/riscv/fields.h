/* Where RISC-V keeps a number, under its ABI's names for the fields. */
#ifndef RISCV_FIELDS_H
#define RISCV_FIELDS_H

#include "../../sys/kobj/howto.h"

enum {
	/* These are data that a sum starts from, so they hold no addend. */
	WORD6 = KLD_FIRST_CPU_FIELD,
	ULEB128,
	WORD8,
	WORD16,
	WORD32,
	WORD64,

	CB_TYPE, /* C.BEQZ, C.BNEZ */
	CJ_TYPE, /* C.J, C.JAL */
	CI_TYPE, /* C.LUI */
	I_TYPE, /* ADDI, JALR and loads */
	S_TYPE, /* stores */
	B_TYPE, /* conditional branches */
	U_TYPE, /* LUI, AUIPC */
	J_TYPE, /* JAL */
	U_AND_I /* AUIPC, then JALR */
};

/* clang-format off */
#define CPU_FIELD_SIZE(field)						\
	((field) <= WORD8 ? 1U :					\
	 (field) == WORD64 || (field) == U_AND_I ? 8U :			\
	 (field) == WORD32 || (field) >= I_TYPE ? 4U : 2U)
/* clang-format on */

/* Instructions are little-endian whatever the order of data. */
#define RV_FETCH(bits, bytes)	    KLD_LOAD(bits, bytes, false)
#define RV_STORE(bits, bytes, code) KLD_STORE(bits, bytes, code, false)

#define RV_NOP		0x00000013U
#define RV_C_NOP	0x0001U
#define RV_AUIPC_TO_LUI 0x20U
#define RV_C_LI_TO_LUI	0x2000U
#define RV_RS1_MASK	0x000f8000U
#define RV_RD(code)	((code) >> 7 & 31)
#define RV_T1		6U
#define RV_ROUNDING	0x800U
#define RV_ULEB_MORE	0x80U

/*
 * The bits of an immediate are strewn over its instruction. Each piece here is
 * a width, its lowest bit in the number, and its lowest bit in the instruction.
 */
/* clang-format off */
#define RV_I(P)	 P(12, 0, 20)
#define RV_S(P)	 P(5, 0, 7) | P(7, 5, 25)
#define RV_B(P)	 P(4, 1, 8) | P(6, 5, 25) | P(1, 11, 7) | P(1, 12, 31)
#define RV_U(P)	 P(20, 0, 12)
#define RV_J(P)	 P(10, 1, 21) | P(1, 11, 20) | P(8, 12, 12) | P(1, 20, 31)
#define RV_CI(P) P(5, 0, 2) | P(1, 5, 12)
#define RV_CB(P) P(2, 1, 3) | P(2, 3, 10) | P(1, 5, 2) | P(2, 6, 5) | P(1, 8, 12)
#define RV_CJ(P) P(3, 1, 3) | P(1, 4, 11) | P(1, 5, 2) | P(1, 6, 7) |	\
		 P(1, 7, 6) | P(2, 8, 9) | P(1, 10, 8) | P(1, 11, 12)

#define RV_MASK(width, from, to)    (((1U << (width)) - 1) << (to))
#define RV_SCATTER(width, from, to) (n >> (from) << (to) & RV_MASK(width, 0, to))
#define RV_GATHER(width, from, to)  (n >> (to) << (from) & RV_MASK(width, 0, from))
/* clang-format on */

/* Replace a field of an instruction of so many bits with the number n. */
#define RV_INSERT(bits, bytes, PIECES) \
	RV_STORE(bits, bytes,          \
	    (RV_FETCH(bits, bytes) & ~(PIECES(RV_MASK))) | PIECES(RV_SCATTER))

KLD_INLINE void
rv_put(unsigned field, unsigned char *bytes, kld_word_t value)
{
	uint32_t n = (uint32_t)value;

	switch (field) {
	case WORD6:
		*bytes = (unsigned char)kld_insert(*bytes, 0x3f, value);
		break;
	case CB_TYPE:
		RV_INSERT(16, bytes, RV_CB);
		break;
	case CJ_TYPE:
		RV_INSERT(16, bytes, RV_CJ);
		break;
	case CI_TYPE:
		/* C.LUI cannot load zero, but C.LI can. */
		RV_STORE(16, bytes,
		    kld_insert(RV_FETCH(16, bytes), RV_C_LI_TO_LUI,
			n % 64 != 0 ? RV_C_LI_TO_LUI : 0));
		RV_INSERT(16, bytes, RV_CI);
		break;
	case I_TYPE:
		RV_INSERT(32, bytes, RV_I);
		break;
	case S_TYPE:
		RV_INSERT(32, bytes, RV_S);
		break;
	case B_TYPE:
		RV_INSERT(32, bytes, RV_B);
		break;
	case J_TYPE:
		RV_INSERT(32, bytes, RV_J);
		break;
	case U_AND_I:
		RV_INSERT(32, bytes + 4, RV_I);
		n = (n + RV_ROUNDING) >> 12;
		__attribute__((fallthrough));
	case U_TYPE:
		RV_INSERT(32, bytes, RV_U);
		break;
	default:
		kld_put(bytes, CPU_FIELD_SIZE(field), value);
	}
}

/* A high half holds its addend unshifted, as its low half must. */
KLD_INLINE kld_word_t
rv_get(unsigned field, const unsigned char *bytes)
{
	uint32_t n = field < I_TYPE ? RV_FETCH(16, bytes) : RV_FETCH(32, bytes);

	switch (field) {
	case CB_TYPE:
		return kld_sign_extend(RV_CB(RV_GATHER), 9);
	case CJ_TYPE:
		return kld_sign_extend(RV_CJ(RV_GATHER), 12);
	case CI_TYPE:
		return kld_sign_extend(RV_CI(RV_GATHER), 6);
	case I_TYPE:
		return kld_sign_extend(RV_I(RV_GATHER), 12);
	case S_TYPE:
		return kld_sign_extend(RV_S(RV_GATHER), 12);
	case B_TYPE:
		return kld_sign_extend(RV_B(RV_GATHER), 13);
	case J_TYPE:
		return kld_sign_extend(RV_J(RV_GATHER), 21);
	default:
		return kld_sign_extend(RV_U(RV_GATHER), 20);
	}
}

KLD_INLINE kld_word_t
cpu_get(const struct kld_howto *howto, const unsigned char *bytes)
{
	if (howto->field == U_AND_I)
		return (rv_get(U_TYPE, bytes) << 12) +
		    rv_get(I_TYPE, bytes + 4);
	return howto->field > WORD64 ? rv_get(howto->field, bytes) : 0;
}

KLD_INLINE void
cpu_put(const struct kld_howto *howto, unsigned char *bytes, kld_word_t addend)
{
	if (howto->field > WORD64)
		rv_put(howto->field, bytes, addend);
}

/* A ULEB128 has seven bits in each byte, and keeps its length. */
#define CPU_HAS_VARIABLE_FIELDS
#define RV_LONGEST_ULEB 10U

KLD_INLINE size_t
cpu_field_size(const struct kld_howto *howto, const unsigned char *bytes,
    size_t left)
{
	if (howto->field != ULEB128)
		return howto->size;
	for (size_t i = 0; i < left && i < RV_LONGEST_ULEB; i++) {
		if (!(bytes[i] & RV_ULEB_MORE))
			return i + 1;
	}
	return left + 1;
}

static inline enum kld_verdict
rv_put_uleb128(unsigned char *bytes, size_t size, kld_word_t value)
{
	if (7 * size < KLD_WORD_BITS && value >> 7 * size != 0)
		return KLD_OUT_OF_RANGE;
	for (; size-- > 0; value >>= 7)
		*bytes++ = (unsigned char)(value % RV_ULEB_MORE |
		    (size != 0 ? RV_ULEB_MORE : 0));
	return KLD_APPLIED;
}

#endif
