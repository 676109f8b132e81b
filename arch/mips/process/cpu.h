#ifndef MIPS_PROCESS_CPU_H
#define MIPS_PROCESS_CPU_H

/* The kernel is at 0x400000, and a jump stays in the first 256 MiB. */
#define NEAR_ARENA 0x1000000UL
#ifdef __LP64__
#define FAR_ARENA 0x89a0000000UL
#else
#define FAR_ARENA 0x20000000UL
#endif

#define SIGNAL_BITS 128
#define SIGACTION_FLAGS_FIRST

#endif
