#ifndef POWERPC_PROCESS_CPU_H
#define POWERPC_PROCESS_CPU_H

/* The kernel is at 0x10000000, and a call reaches 32 MiB. */
#define NEAR_ARENA 0x10400000UL
#define FAR_ARENA  0x60000000UL

#endif
