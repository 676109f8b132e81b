#include "../../loader/sample.h"

static const struct sample_cpu cpu = {
	.machine = EM_ARM,
	.word_size = 4,
	.pointer = R_ARM_ABS32,
	.call = R_ARM_CALL,
	.slot = R_ARM_GOT_PREL,
	.opcode = 0xeb000000,
	.bias = 8,
	.has_stubs = true,
};
SAMPLE_CPU(cpu);
