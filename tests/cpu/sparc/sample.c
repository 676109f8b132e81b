#include "../../loader/sample.h"

static const struct sample_cpu cpu = {
	.machine = EM_SPARC,
	.word_size = 4,
	.pointer = R_SPARC_32,
	.call = R_SPARC_WDISP30,
	.slot = R_SPARC_GOT13,
	.opcode = 0x40000000,
};
SAMPLE_CPU(cpu);
