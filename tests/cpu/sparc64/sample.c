#include "../../loader/sample.h"

static const struct sample_cpu cpu = {
	.machine = EM_SPARCV9,
	.word_size = 8,
	.pointer = R_SPARC_64,
	.call = R_SPARC_WDISP30,
	.slot = R_SPARC_GOT13,
	.opcode = 0x40000000,
	.has_stubs = true,
};
SAMPLE_CPU(cpu);
