/*
 * The RISC-V relocations that depend on each other.
 *
 * The low half of a distance names no target. It names the label of its AUIPC,
 * whose own relocation has the target. It is given that one's symbol, and an
 * addend that makes up for lying elsewhere.
 *
 * A difference of labels is a run of terms at one place, each of which sets,
 * adds or subtracts. The run becomes one entry, so only the result must fit.
 */
#ifndef RISCV_COMBINE_H
#define RISCV_COMBINE_H

#include "fields.h"

#define MAIN	RARE
#define REFUSED RARE
enum {
#define RARE(number, name, ...) R_RISCV_##name = number,
#include "types.h"
#undef RARE
};
#undef REFUSED
#undef MAIN

/* The ABI's types have eight bits. A combined entry says more above them. */
#define CPU_TYPE_MASK	    0xffU
#define RV_LOW_I	    0x100U /* a low half, with its high half's type */
#define RV_LOW_S	    0x200U
#define RV_LINKS_T1	    0x400U /* a stub would spoil its return address */
#define RV_WAITING	    0x800U /* a low half that lies before its high half */
#define RV_LOW_ADDEND_SHIFT 12 /* what ld lets a low half add by itself */

/*
 * The field of a high half is yet to be written. Until then it holds the index
 * of its entry, as far as 20 bits can, so that no search is needed.
 */
#define RV_INDICES (1UL << 20)

KLD_INLINE const struct kld_reloc *
rv_find_high(const struct kld_batch *batch, const struct kld_reloc *low)
{
	const struct kld_symbol *symbol = &batch->symbols->all[low->symbol];
	const kld_addr_t label = symbol->value;

	/* The low half's own field shows that the section has four bytes. */
	if (symbol->section != batch->section || label > batch->size - 4)
		return NULL;
	for (size_t i = RV_FETCH(32, batch->bytes + label) >> 12;
	     i < batch->count; i += RV_INDICES) {
		const struct kld_reloc *high = &batch->relocs[i];

		if (high->offset == label &&
		    (high->type == R_RISCV_PCREL_HI20 ||
			high->type == R_RISCV_GOT_HI20))
			return high;
	}
	return NULL;
}

KLD_INLINE bool
rv_pair(const struct kld_batch *batch, struct kld_reloc *low)
{
	const struct kld_reloc *high = rv_find_high(batch, low);
	bool stores = (low->type & CPU_TYPE_MASK) == R_RISCV_PCREL_LO12_S;

	if (high == NULL || !kld_fits(low->addend, KLD_RANGE_SIGNED, 12))
		return false;
	low->type &= CPU_TYPE_MASK;
	if (high->type == R_RISCV_GOT_HI20)
		low->type = high->type | (stores ? RV_LOW_S : RV_LOW_I);
	low->type |= (uint32_t)kld_low_bits(low->addend, 12)
	    << RV_LOW_ADDEND_SHIFT;
	/* The bare addend is needed if the symbol proves to be absent. */
	if (KLD_WORD == 8)
		rv_put(stores ? S_TYPE : I_TYPE, batch->bytes + low->offset,
		    high->addend);
	low->symbol = high->symbol;
	low->addend = high->addend + low->offset - high->offset;
	return true;
}

enum rv_action { RV_OTHER, RV_SET, RV_ADD, RV_SUB };

struct rv_term {
	unsigned char action, field;
};

KLD_INLINE struct rv_term
rv_term_of(uint32_t type)
{
	/* clang-format off */
	static const struct rv_term terms[] = {
		[R_RISCV_32]	= { RV_SET, WORD32 },
		[R_RISCV_64]	= { RV_SET, WORD64 },
		[R_RISCV_SET6]	= { RV_SET, WORD6 },
		[R_RISCV_SET8]	= { RV_SET, WORD8 },
		[R_RISCV_SET16]	= { RV_SET, WORD16 },
		[R_RISCV_SET32]	= { RV_SET, WORD32 },
		[R_RISCV_ADD8]	= { RV_ADD, WORD8 },
		[R_RISCV_ADD16]	= { RV_ADD, WORD16 },
		[R_RISCV_ADD32]	= { RV_ADD, WORD32 },
		[R_RISCV_ADD64]	= { RV_ADD, WORD64 },
		[R_RISCV_SUB6]	= { RV_SUB, WORD6 },
		[R_RISCV_SUB8]	= { RV_SUB, WORD8 },
		[R_RISCV_SUB16]	= { RV_SUB, WORD16 },
		[R_RISCV_SUB32]	= { RV_SUB, WORD32 },
		[R_RISCV_SUB64]	= { RV_SUB, WORD64 },
		[R_RISCV_SET_ULEB128] = { RV_SET, ULEB128 },
		[R_RISCV_SUB_ULEB128] = { RV_SUB, ULEB128 },
	};
	/* clang-format on */

	return terms[type < KLD_COUNT_OF(terms) ? type : R_RISCV_NONE];
}

/* What a sum starts from. A ULEB128 must be set first. */
KLD_INLINE bool
rv_read_start(unsigned field, const unsigned char *bytes, kld_word_t *start)
{
	const unsigned size = CPU_FIELD_SIZE(field);

	if (size > KLD_WORD) {
		int64_t wide = (int64_t)KLD_LOAD(64, bytes, KLD_BIG_ENDIAN);

		*start = (kld_word_t)wide;
		return wide == (kld_signed_t)wide;
	}
	*start = field == WORD6 ?
	    *bytes % 64U :
	    kld_sign_extend(kld_get(bytes, size), 8 * size);
	return field != ULEB128;
}

/* Add up the run of terms that holds an entry, and leave it in the last. */
static inline bool
rv_sum(const struct kld_batch *batch, struct kld_reloc **run)
{
	const struct kld_reloc *end = batch->relocs + batch->count;
	const unsigned field = rv_term_of((*run)->type).field;
	struct kld_reloc sum = { .offset = (*run)->offset };
	bool known = rv_read_start(field, batch->bytes + sum.offset,
	    &sum.addend);

	while (*run != batch->relocs && (*run)[-1].offset == sum.offset)
		--*run;
	for (struct kld_reloc *r = *run; r != end && r->offset == sum.offset;
	     r++) {
		struct rv_term term = rv_term_of(r->type);
		uint32_t *symbol = term.action == RV_SUB ? &sum.subtrahend :
							   &sum.symbol;

		if (r->type == R_RISCV_NONE || r->type == R_RISCV_RELAX ||
		    r->type == R_RISCV_ALIGN)
			continue;
		if (term.action == RV_SET) {
			sum = (struct kld_reloc){ .offset = sum.offset };
			known = true;
		}
		if (term.field != field || !known ||
		    (*symbol != 0 && r->symbol != 0))
			return false;
		*symbol |= r->symbol;
		sum.addend += term.action == RV_SUB ? -r->addend : r->addend;
		sum.type = sum.subtrahend && term.action != RV_SUB ? sum.type :
								     r->type;
		(*run)->type = R_RISCV_NONE;
		*run = r;
	}
	**run = sum;
	return true;
}

/* An address that is alone in its field is the usual case, and no sum. */
KLD_INLINE bool
rv_begins_sum(const struct kld_reloc *reloc, const struct kld_reloc *end)
{
	if (reloc->type == R_RISCV_32 || reloc->type == R_RISCV_64)
		return reloc + 1 != end && reloc[1].offset == reloc->offset;
	return rv_term_of(reloc->type).action != RV_OTHER;
}

KLD_INLINE void
rv_note_link(const struct kld_batch *batch, struct kld_reloc *call, size_t jump)
{
	if (RV_RD(RV_FETCH(16, batch->bytes + call->offset + jump)) == RV_T1)
		call->type |= RV_LINKS_T1;
}

static inline const char *
rv_pair_the_rest(struct kld_batch *batch)
{
	for (size_t i = 0; i < batch->count; i++) {
		struct kld_reloc *reloc = &batch->relocs[i];

		batch->culprit = reloc;
		if ((reloc->type & RV_WAITING) && !rv_pair(batch, reloc))
			return KLD_REASON(
			    "no PCREL_HI20 or GOT_HI20 lies at that label in "
			    "this section, or the addend is too large; name "
			    "the label of the AUIPC");
	}
	return NULL;
}

#define CPU_COMBINES	1
#define CPU_SORTS_BATCH 1

static inline const char *
cpu_combine(struct kld_batch *batch)
{
	struct kld_reloc *const first = batch->relocs;
	const struct kld_reloc *const end = first + batch->count;
	bool any_waiting = false;

	for (struct kld_reloc *r = first; r != end; r++) {
		if (r->type == R_RISCV_CALL_PLT || r->type == R_RISCV_CALL) {
			rv_note_link(batch, r, 4);
		} else if (r->type == R_RISCV_PCREL_HI20 ||
		    r->type == R_RISCV_GOT_HI20) {
			rv_put(U_TYPE, batch->bytes + r->offset,
			    (kld_word_t)(r - first));
		} else if (r->type == R_RISCV_PCREL_LO12_I ||
		    r->type == R_RISCV_PCREL_LO12_S) {
			if (!rv_pair(batch, r)) {
				r->type |= RV_WAITING;
				any_waiting = true;
			}
		} else if (r->type == R_RISCV_JAL) {
			rv_note_link(batch, r, 0);
		} else if (r->type > CPU_TYPE_MASK) {
			batch->culprit = r;
			return KLD_REASON("its number is past the ABI's 255");
		} else if (rv_begins_sum(r, end) && !rv_sum(batch, &r)) {
			batch->culprit = r;
			return KLD_REASON(
			    "the terms at this place are not one symbol less "
			    "another, in one field; write a plain difference");
		}
	}
	return any_waiting ? rv_pair_the_rest(batch) : NULL;
}

#endif
