#include "../../loader/sample.h"

static const struct sample_cpu cpu = {
	.machine = EM_ALPHA,
	.word_size = 8,
	.pointer = R_ALPHA_REFQUAD,
	.call = R_ALPHA_BRADDR,
	.slot = R_ALPHA_LITERAL,
	.opcode = 0xd3400000,
	.bias = 4,
	.gp = 0x8000,
	.has_bias_in_formula = true,
	.has_stubs = true,
};
SAMPLE_CPU(cpu);
