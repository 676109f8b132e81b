/* A module with 3/4 MiB of bss. */
#include "modinfo.h"

static char space[768 << 10] __attribute__((used));

MODULE(bulky, kernel_twice);
