#include "../../loader/sample.h"

static const struct sample_cpu cpu = {
	.machine = EM_PPC,
	.word_size = 4,
	.pointer = R_PPC_ADDR32,
	.call = R_PPC_REL24,
	.bits = 26,
};
SAMPLE_CPU(cpu);
