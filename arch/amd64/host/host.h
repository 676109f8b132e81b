#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "machine.h"

void traps_init(void);
void traps_forget_break(void);

#endif
