/*
 * A module whose provider_add is hidden, and which has a link set in two parts.
 */
#include "modinfo.h"

__asm__(".pushsection link_set_parts, \"a\", %progbits, unique, 1\n"
	".byte 1, 2\n"
	".section link_set_parts, \"a\", %progbits, unique, 2\n"
	".byte 3\n"
	".popsection");

__attribute__((visibility("hidden"))) int
provider_add(int number)
{
	return -number;
}

MODULE(secretive, provider_add);
