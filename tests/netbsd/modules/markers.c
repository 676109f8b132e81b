/*
 * A module with the markers that a linker may leave, which the kernel has too.
 */
#include "modinfo.h"

char _end[1], __start_link_set_modules[1];

MODULE(markers, kernel_twice);
