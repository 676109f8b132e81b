#ifndef HPPA_PROCESS_CPU_H
#define HPPA_PROCESS_CPU_H

/* The kernel's text has 224 KiB from 0x1000000, and a call reaches 256. */
#define NEAR_ARENA 0x1038000UL
#define FAR_ARENA  0x20000000UL

#endif
