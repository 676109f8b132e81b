#include "../../loader/sample.h"

static const struct sample_cpu cpu = {
	.machine = EM_68K,
	.word_size = 4,
	.pointer = R_68K_32,
	.call = R_68K_PLT32,
	.slot = R_68K_GOT32O,
};
SAMPLE_CPU(cpu);
