/*
 * Making each MIPS relocation stand alone.
 *
 * Under REL, the addend of a high half has its low bits in the field of a later
 * relocation. GOT16 and HI16 mean something else against some symbols. An n64
 * entry has up to three types, each of which works on the last one's result.
 */
#ifndef MIPS_COMBINE_H
#define MIPS_COMBINE_H

#include "../../sys/kobj/howto.h"

enum {
	MIPS_26 = 4,
	MIPS_HI16,
	MIPS_LO16,
	MIPS_GPREL16,
	MIPS_GOT16 = 9,
	MIPS_GPREL32 = 12,
	MIPS_64 = 18,
	MIPS_GOT_PAGE = 20,
	MIPS_SUB = 24,
	MIPS_HIGHER = 28,
	MIPS_PCHI16 = 64,
	MIPS_PCLO16,
	/* These rows are the loader's own, and no file may name them. */
	MIPS_GP_HI16 = 240,
	MIPS_GP_LO16,
	MIPS_GPREL64,
	MIPS_SYM32_HI16
};

#define MIPS_THEN(first, second) ((first) | (second) << 8)
#define MIPS_GP_LESS(half)	 MIPS_THEN(MIPS_GPREL16, MIPS_THEN(MIPS_SUB, half))

#define CPU_PINS_ADDEND(type)                                \
	(((type) >= MIPS_26 && (type) <= MIPS_GPREL16) ||    \
	    (type) == MIPS_GOT16 || (type) == MIPS_PCHI16 || \
	    (KLD_WORD_BITS == 64 && (type) == MIPS_GPREL32))

/* Assemblers keep halves together, so a sound table needs a few steps each. */
#define MIPS_STEPS_PER_ENTRY 64U

KLD_INLINE bool
mips_is_gp_disp(const char *name)
{
	return name[0] == '_' && __builtin_strcmp(name, "_gp_disp") == 0;
}

KLD_INLINE bool
mips_is_local(const struct kld_batch *batch, const struct kld_reloc *reloc)
{
	return batch->symbols->all[reloc->symbol].info >> 4 == 0;
}

/* The next low half of the same symbol counts. Dead code may have none. */
static inline bool
mips_add_low_half(const struct kld_batch *batch, struct kld_reloc *high,
    size_t *steps)
{
	uint32_t type = high->type == MIPS_PCHI16 ? MIPS_PCLO16 : MIPS_LO16;

	for (const struct kld_reloc *low = high + 1;
	     low != batch->relocs + batch->count; low++) {
		if (low->type == type && low->symbol == high->symbol) {
			high->addend += low->addend;
			break;
		}
		if (--*steps == 0)
			return false;
	}
	return true;
}

/* A function begins by adding to $t9 its own distance from $gp. */
static inline const char *
mips_aim_at_gp(const struct kld_batch *batch, struct kld_reloc *reloc)
{
	bool high = reloc->type == MIPS_GP_LESS(MIPS_HI16);
	kld_word_t start;

	if (!batch->label(batch, reloc->symbol, &start))
		return KLD_REASON(
		    "it sets $gp from a symbol in another section");
	reloc->addend = reloc->offset - start - reloc->addend;
	reloc->type = high ? MIPS_GP_HI16 : MIPS_GP_LO16;
	reloc->symbol = 0;
	return NULL;
}

static inline const char *
mips_rewrite(const struct kld_batch *batch, struct kld_reloc *reloc,
    bool has_higher)
{
	const bool local = mips_is_local(batch, reloc);
	const uint32_t type = reloc->type;

	if (KLD_WORD_BITS == 64 &&
	    (type == MIPS_GP_LESS(MIPS_HI16) ||
		type == MIPS_GP_LESS(MIPS_LO16))) {
		reloc->addend += local ? batch->assumed_gp : 0;
		return mips_aim_at_gp(batch, reloc);
	}
	if (type == MIPS_GPREL32) {
		reloc->addend += batch->assumed_gp;
	} else if (KLD_WORD_BITS == 64 &&
	    type == MIPS_THEN(MIPS_GPREL32, MIPS_64)) {
		reloc->addend += batch->assumed_gp;
		reloc->type = MIPS_GPREL64;
	} else if (type == MIPS_GOT16 && local) {
		reloc->type = MIPS_GOT_PAGE;
	} else if (KLD_WORD_BITS == 32 &&
	    (type == MIPS_HI16 || type == MIPS_LO16) &&
	    mips_is_gp_disp(kld_symbol_name(batch->symbols, reloc->symbol))) {
		reloc->type = type == MIPS_HI16 ? MIPS_GP_HI16 : MIPS_GP_LO16;
		reloc->addend += type == MIPS_HI16 ? 0 : 4;
	} else if (KLD_WORD_BITS == 64 && type == MIPS_HI16 && !has_higher) {
		reloc->type = MIPS_SYM32_HI16;
	} else if (type == MIPS_GPREL16) {
		return KLD_REASON("small data needs a $gp that no kernel sets "
				  "for a module; build with -G0");
	} else if (type > 0xff ||
	    (type >= MIPS_GP_HI16 && type <= MIPS_SYM32_HI16)) {
		return KLD_REASON("no compiler uses this type, or joins it to "
				  "others in this way");
	}
	return NULL;
}

/* Under REL, a jump into a section has an offset that is not signed. */
static inline bool
mips_complete_addend(const struct kld_batch *batch, struct kld_reloc *reloc,
    size_t *steps)
{
	const unsigned section_symbol = 3;

	if (reloc->type == MIPS_26 &&
	    batch->symbols->all[reloc->symbol].info == section_symbol)
		reloc->addend = kld_low_bits(reloc->addend, 28);
	if (reloc->type == MIPS_GOT16 && mips_is_local(batch, reloc))
		reloc->addend <<= 16;
	else if (reloc->type != MIPS_HI16 && reloc->type != MIPS_PCHI16)
		return true;
	return mips_add_low_half(batch, reloc, steps);
}

#define CPU_COMBINES 1
static inline const char *
cpu_combine(struct kld_batch *batch)
{
	size_t steps = batch->count * MIPS_STEPS_PER_ENTRY;
	const char *reason = NULL;
	bool has_higher = false;

	for (size_t i = 0; KLD_WORD_BITS == 64 && i < batch->count; i++)
		has_higher |= batch->relocs[i].type == MIPS_HIGHER;
	for (size_t i = 0; reason == NULL && i < batch->count; i++) {
		struct kld_reloc *reloc = &batch->relocs[i];

		batch->culprit = reloc;
		if (batch->addends_in_place &&
		    !mips_complete_addend(batch, reloc, &steps))
			return KLD_REASON(
			    "too many high halves are far from "
			    "their low ones; list each pair together");
		reason = mips_rewrite(batch, reloc, has_higher);
	}
	return reason;
}

#endif
