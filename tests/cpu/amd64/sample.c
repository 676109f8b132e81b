#include "../../loader/sample.h"

static const struct sample_cpu cpu = {
	.machine = EM_X86_64,
	.word_size = 8,
	.pointer = R_X86_64_64,
	.call = R_X86_64_PLT32,
	.slot = R_X86_64_GOTPCREL,
	.bias = 4,
	.has_stubs = true,
};
SAMPLE_CPU(cpu);
