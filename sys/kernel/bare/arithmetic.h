/* The helpers that a compiler for a 32-bit CPU calls, by libgcc's names. */
#ifndef BARE_ARITHMETIC_H
#define BARE_ARITHMETIC_H

#include <stdint.h>

uint32_t __udivmodsi4(uint32_t, uint32_t, uint32_t *);
int32_t __divmodsi4(int32_t, int32_t, int32_t *);
uint64_t __udivmoddi4(uint64_t, uint64_t, uint64_t *);
int64_t __divmoddi4(int64_t, int64_t, int64_t *);

uint32_t __udivsi3(uint32_t, uint32_t), __umodsi3(uint32_t, uint32_t);
int32_t __divsi3(int32_t, int32_t), __modsi3(int32_t, int32_t);
uint64_t __udivdi3(uint64_t, uint64_t), __umoddi3(uint64_t, uint64_t);
int64_t __divdi3(int64_t, int64_t), __moddi3(int64_t, int64_t);

uint64_t __muldi3(uint64_t, uint64_t);
uint64_t __ashldi3(uint64_t, unsigned), __lshrdi3(uint64_t, unsigned);
int64_t __ashrdi3(int64_t, unsigned);

/* 0, 1 or 2 for less, equal or greater. */
int __cmpdi2(int64_t, int64_t), __ucmpdi2(uint64_t, uint64_t);

#endif
