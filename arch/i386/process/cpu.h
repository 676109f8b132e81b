#ifndef I386_PROCESS_CPU_H
#define I386_PROCESS_CPU_H

/* The kernel is at 0x08048000. A call reaches either arena. */
#define NEAR_ARENA 0x0a000000UL
#define FAR_ARENA  0xa0000000UL

#endif
