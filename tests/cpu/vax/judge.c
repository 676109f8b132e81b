/* VAX, which needs neither stubs nor a GOT. */
#include "cpu.h"

static const struct model model = {
	.machine = EM_VAX,
	.linker = GNU_LD,
	.base = 0xbf120000,
};
MODEL(model);
