/* i386. The GOT's register must be zero, so what is added to it is absolute. */
#include "cpu.h"

static const struct reference references[] = {
	{ R_386_GOTPC, take_word, PLACE, ZERO },
	{ R_386_GOTOFF, take_word, ZERO, TARGET },
	{ R_386_GOT32, take_word, ZERO, SLOT },
	{ R_386_GOT32X, take_word, ZERO, SLOT },
	{ 0 },
};

static const struct model model = {
	.machine = EM_386,
	.linker = GNU_LD,
	.base = 0xf8120000,
	.references = references,
};
MODEL(model);
