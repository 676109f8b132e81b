/* A module with text, read-only data, data and CTF, that calls the kernel. */
#include "modinfo.h"

int provider_total = 100;

__asm__(".pushsection .SUNW_ctf, \"\"\n"
	".asciz \"types\"\n"
	".popsection\n"
	".set provider_absolute, 0x1234");

int
provider_add(int number)
{
	provider_total += kernel_twice(number);
	return provider_total;
}

MODULE(provider, provider_add);
