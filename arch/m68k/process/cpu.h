#ifndef M68K_PROCESS_CPU_H
#define M68K_PROCESS_CPU_H

/* The kernel is at 0x80000000. A call of 32 bits reaches either arena. */
#define NEAR_ARENA 0x82000000UL
#define FAR_ARENA  0x10000000UL

#endif
