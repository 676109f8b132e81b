#ifndef SH_PROCESS_CPU_H
#define SH_PROCESS_CPU_H

/* The kernel is at 0x00400000. A compiler's call reaches either arena. */
#define NEAR_ARENA 0x02000000UL
#define FAR_ARENA  0x60000000UL

#endif
