#include "../../loader/sample.h"

static const struct sample_cpu cpu = {
	.machine = EM_386,
	.word_size = 4,
	.pointer = R_386_32,
	.call = R_386_PLT32,
	.slot = R_386_GOT32,
	.bias = 4,
};
SAMPLE_CPU(cpu);
