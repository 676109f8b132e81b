/*
 * A model of the few instructions that a stub may use, none of which leaves a
 * register changed but ip (x16). An address of Thumb code is odd.
 */
#ifndef JUDGE_CPU_H
#define JUDGE_CPU_H

#include "trial.h"

#define PAGE_OF(address) ((address) & ~UINT64_C(0xfff))

/* Of AArch64's ADR and ADRP. */
uint64_t adr_immediate(uint64_t code);

/* Four bytes of code. The first of Thumb's halfwords is the upper. */
uint64_t load_code(const unsigned char *, bool thumb, bool big);
uint64_t fetch(const struct trial *, uint64_t pc);

/* In the object; --be8 says what becomes of it. */
bool has_big_code(const struct trial *);

bool in_stub(const struct trial *, uint64_t address);

/* Where control goes when it leaves the stubs. */
uint64_t run_stubs(const struct trial *, uint64_t entry);

#endif
