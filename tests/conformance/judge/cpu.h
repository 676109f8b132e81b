/*
 * Running stubs, with the few instructions that each model knows. An address
 * of Thumb code is odd.
 */
#ifndef JUDGE_CPU_H
#define JUDGE_CPU_H

#include "model.h"

#define PAGE_OF(address) ((address) & ~UINT64_C(0xfff))

/* Of AArch64's ADR and ADRP. */
uint64_t adr_immediate(uint64_t code);

/* Four bytes of code. The first of Thumb's halfwords is the upper. */
uint64_t load_code(const unsigned char *, bool thumb, bool big);
uint64_t fetch(const struct trial *, uint64_t pc);

/* In the object; --be8 says what becomes of it. */
bool has_big_code(const struct trial *);

bool in_stub(const struct trial *, uint64_t address);

/* An instruction, or an address, that a stub holds. */
uint64_t fetch_in_stub(const struct trial *, uint64_t pc);
uint64_t literal(const struct trial *, uint64_t address);

/*
 * The four bytes of a branch lead to a stub, which must arrive at an address.
 * The branch is then not compared with the linker's.
 */
void check_arrival(struct trial *, struct relocation *, uint64_t stub,
    uint64_t wanted);

/* These follow a word of data that names a stub, and an Arm CPU's branch. */
void follow_offset(struct trial *, struct relocation *);
void follow_arm_branch(struct trial *, struct relocation *);

/* slots.c: the GOT, and the slot in it that holds a relocation's S + A. */
uint64_t guess_got(const struct trial *, bool has_slots);
uint64_t seek_slot(struct trial *, uint64_t got, const struct relocation *);
/* Give the linker another type, with this value for S + A. */
void make_absolute(const struct trial *, struct relocation *, unsigned type,
    uint64_t value);

/* Where control goes when it leaves the stubs. */
uint64_t run_stubs(const struct trial *, uint64_t entry);

#endif
