#include "../../loader/sample.h"

static const struct sample_cpu cpu = {
	.machine = EM_SH,
	.word_size = 4,
	.pointer = R_SH_DIR32,
	.call = R_SH_PLT32,
	.slot = R_SH_GOT32,
};
SAMPLE_CPU(cpu);
