/*
 * What the judge knows of a CPU, from the ABI and not from its handler. Each
 * tests/cpu/CPU/judge.c has a model. What it leaves out, the CPU does not need.
 */
#ifndef JUDGE_MODEL_H
#define JUDGE_MODEL_H

#include "trial.h"

/* What a field is added to, and what the sum is. */
enum point {
	ZERO,
	PLACE,
	PLACE_PAGE,
	ORIGIN, /* of the GOT */
	ORIGIN_PAGE,
	SLOT,
	SLOT_PAGE,
	TARGET /* the symbol itself */
};

/* This gives a field less its addend, and marks its bits as followed. */
typedef uint64_t take_fn(struct trial *, const struct relocation *);
take_fn take_word;
/* The bits under a mask, in a word that is then compared but for those. */
uint64_t take_bits(struct trial *, const struct relocation *, bool big,
    uint32_t mask);

/* What a GOT slot holds. It must lie outside every section and stub. */
uint64_t take_slot(struct trial *, uint64_t address);

/* A type of relocation that involves the GOT. */
struct reference {
	unsigned type;
	take_fn *take;
	enum point from, to;
};

/* The state of a stub that is being run. */
struct cpu {
	uint64_t pc;
	uint64_t ip; /* the register that a stub may change */
	uint64_t r0; /* another, while its old value is on the stack */
};

struct model {
	unsigned machine;
	bool wide;
	const char *linker; /* GNU_LD, which the build defines */
	const char *linker_flags[4]; /* for GNU ld only */
	uint64_t base; /* where the CPU's kernels keep their modules */

	/* Where an offset of a section goes, if the linker deletes bytes. */
	uint64_t (*moved)(const struct trial *, unsigned section, uint64_t);
	/* This edits the object before the loader or the linker sees it. */
	void (*prepare)(struct trial *);

	/* This knows the names of a global pointer, which are no imports. */
	bool (*names_gp)(const char *);
	const struct reference *references; /* ends with a NULL function */
	/* This follows what the table cannot. It returns the GOT, or 0. */
	uint64_t (*follow_got)(struct trial *);

	uint64_t far; /* a distance that no call reaches */
	bool short_branches; /* their fields have two bytes, not four */
	unsigned
	    branches[8]; /* the types that may use a stub, but for Thumb's */
	/* If the branch leads to a stub, this calls check_arrival(). */
	void (*follow_branch)(struct trial *, struct relocation *);
	/* This runs an instruction of a stub, or returns false. */
	bool (*step)(const struct trial *, struct cpu *);
};

#define MODEL(name)                                   \
	static const struct model *const name##_entry \
	    __attribute__((used, section("link_set_models"))) = &(name)

#endif
