#ifndef RISCV_PROCESS_CPU_H
#define RISCV_PROCESS_CPU_H

/*
 * The kernel is at 0x10000. Code for -mcmodel=medlow must lie in the first
 * 2 GiB, where a call reaches all of it, so only JAL needs a stub.
 */
#define NEAR_ARENA 0x00400000UL
#define FAR_ARENA  0x30000000UL

/* With 64 bits, one export lies here, so that a call too can need a stub. */
#define DISTANT_PAGE 0x200000000

#endif
