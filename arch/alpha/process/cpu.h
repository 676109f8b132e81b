#ifndef ALPHA_PROCESS_CPU_H
#define ALPHA_PROCESS_CPU_H

/* The kernel is at 0x120000000, and a BSR reaches 4 MiB. */
#define NEAR_ARENA 0x120200000UL
#define FAR_ARENA  0x300000000UL

#endif
