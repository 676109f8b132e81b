#ifndef SPARC_PROCESS_CPU_H
#define SPARC_PROCESS_CPU_H

/*
 * The kernel is in the first 2 MiB. The far arena is beyond a 64-bit CALL, but
 * within the 4 GiB that gcc's default code model can address.
 */
#define NEAR_ARENA 0x02000000UL
#define FAR_ARENA  0xa0000000UL

#endif
