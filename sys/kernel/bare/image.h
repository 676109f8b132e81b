/* The kernel's own memory, as kernel.ld lays it out. */
#ifndef BARE_IMAGE_H
#define BARE_IMAGE_H

#include "machine.h"

/* Where the far arena lies, from the near one: past any branch's reach. */
#define FAR_DISTANCE 0x20000000UL

extern char ram_start[], text_start[], text_end[];

#define NEAR_ARENA ((kld_addr_t)ram_start + ARENA_OFFSET)

/* Enter the kernel's pages in the tables. The rest stay unmapped. */
void image_map(void);
NORETURN void image_start(kld_addr_t far_distance, unsigned features);

#endif
