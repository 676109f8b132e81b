/* The kernel's sizes, cut down for 16 KB of RAM. machine.h explains them. */
#ifndef MICROBIT_SIZES_H
#define MICROBIT_SIZES_H

#define MACHINE_HAS_OWN_SIZES

#define PAGE_BYTES	   8UL
#define MEMORY_BYTES	   10752UL
#define STACK_RESERVE	   2304
#define REQUEST_BYTES	   320
#define REQUEST_PROPERTIES 6
#define HELD_TEXT_BYTES	   64
#define FILE_BLOCK_BYTES   96
#define SYMBOL_BUCKETS	   8
#define NAME_BUCKETS	   1

#endif
