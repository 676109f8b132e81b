/* A module with 3/4 MiB of bss. */
#include "modinfo.h"

char bulky_space[768 << 10];

MODULE(bulky, kernel_twice);
