#include "../../loader/sample.h"

static const struct sample_cpu cpu = {
	.machine = EM_PARISC,
	.word_size = 4,
	.pointer = R_PARISC_DIR32,
	.call = R_PARISC_PCREL17F,
	.slot = R_PARISC_LTOFF14R,
	.opcode = 0xe8400000,
	.bias = 8,
	.slot_bits = 11,
	.stub = { { R_PARISC_DIR21L, 0 }, { R_PARISC_DIR17R, 4 } },
	.has_bias_in_formula = true,
	.has_stubs = true,
};
SAMPLE_CPU(cpu);
